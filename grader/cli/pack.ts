import { Argument, type Command } from "commander";
import { PACK_KINDS, type PackKind } from "../pack/kinds.ts";
import type { PackOptions } from "../pack/write-pack.ts";
import { UsageError } from "../support/errors.ts";
import { printable } from "../support/wording.ts";
import { assignmentOption, whitespaceOption } from "./options.ts";

/** Adds `shipshape pack`. */
export function addPackCommand(program: Command): void {
  program
    .command("pack")
    .description("write a checker for students, a web page, Gradescope or GitLab")
    .addArgument(new Argument("<kind>", "where it will run").choices(Object.keys(PACK_KINDS)))
    .addOption(assignmentOption())
    .requiredOption("--out <path>", "the folder to write, or for Gradescope the zip")
    .addOption(whitespaceOption())
    .option("--python <exe>", "the Python whose versions of compiled packages the pack installs")
    .action(async (kind: PackKind, options: PackOptions) => {
      if (options.assignment === undefined) {
        throw new UsageError("Name the assignment with --assignment, or run this inside its folder.");
      }
      // Loaded here, so that the other commands start sooner.
      const { writePack } = await import("../pack/write-pack.ts");
      const { path, kept, casesVersion } = await writePack(kind, options);
      const keptLines = kept.map((file) => `Kept ${file} as it was: it differs from the pack's.\n`);
      process.stdout.write(
        printable(
          `Wrote the ${kind} pack to ${path} (cases ${casesVersion})\n${keptLines.join("")}${PACK_KINDS[kind]}\n`,
        ),
      );
    });
}
