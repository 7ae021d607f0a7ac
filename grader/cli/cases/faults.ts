import type { Command } from "commander";
import { withRunner } from "../../library/with-runner.ts";
import { counted, listed } from "../../support/wording.ts";
import { isolationOption, pythonOption, wholeNumber } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, outOption, save, say } from "./shared.ts";

interface FaultsFlags extends CommonFlags {
  section?: string;
  count?: number;
  out?: string;
}

/** Adds `shipshape cases faults`. */
export function addFaultsCommand(cases: Command): void {
  onAssignment(
    cases.command("faults").description("write the faulty versions that students' own tests must catch"),
  )
    .option("--section <id>", "the section that grades their tests (default: the one whose file is of tests)")
    .option(
      "--count <n>",
      "how many mutants to take, where there are no samples (default: 20)",
      wholeNumber(1, 500),
    )
    .addOption(outOption())
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (target: string | undefined, flags: FaultsFlags) => {
      const { faultCases } = await import("../../authoring/faults.ts");
      const folder = await chosenFolder(target, flags);
      const { file, missed } = await withRunner(flags, (runner) => faultCases(folder, runner, flags));
      await save(folder, file, flags.out);
      if (missed.length > 0)
        say(
          `Left out ${counted(missed.length, "version")} that the model tests miss: ${listed(missed)}.`,
          process.stderr,
        );
    });
}
