import { type Command, Option } from "commander";
import { listed } from "../../support/wording.ts";
import { type CommonFlags, chosenFolder, onAssignment, say } from "./shared.ts";

interface VendorFlags extends CommonFlags {
  add?: string[];
  update?: boolean;
}

/** Adds `shipshape cases vendor`. */
export function addVendorCommand(cases: Command): void {
  onAssignment(
    cases.command("vendor").description("copy the listed packages from an installed Python into packages/"),
  )
    .addOption(
      new Option("--add <package>", "list this package too (repeatable)").argParser(
        (name: string, earlier: string[] = []) => [...earlier, name],
      ),
    )
    .option("--update", "replace the copies with the versions that are installed now")
    .option("--python <exe>", "the Python to copy from (default: the first that has them all)")
    .action(async (target: string | undefined, flags: VendorFlags) => {
      const { vendorPackages } = await import("../../authoring/packages/vendor.ts");
      const folder = await chosenFolder(target, flags);
      const { copied, installed } = await vendorPackages(folder.path, flags.add ?? [], flags);
      if (copied.length > 0) say(`Copied ${listed(copied)} into packages/.`);
      if (installed.length > 0)
        say(
          `Left ${listed(installed)} in the installed Python: compiled code runs only there, so this assignment will too.`,
        );
      if (copied.length + installed.length === 0)
        say("There is nothing to copy. List a package with --add, or replace the copies with --update.");
    });
}
