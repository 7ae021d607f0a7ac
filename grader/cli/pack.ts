import { Argument, type Command } from "commander";
import type { PackKind, PackOptions } from "../pack/write-pack.ts";
import { UsageError } from "../support/errors.ts";
import { printable } from "../support/wording.ts";
import { assignmentOption, whitespaceOption } from "./options.ts";

const NEXT_STEPS: Record<PackKind, string> = {
  student: "Give students the whole folder. In it, they run: node check.mjs",
  web: "Put the whole folder on any static web host, and link to it. It does not work from file://.",
  gradescope:
    "Upload it under Configure Autograder. It holds any hidden cases, so never give it to students.",
  gitlab: "Commit all of it, .gitlab-ci.yml included, to the repository that students start from.",
};

/** Adds `shipshape pack`. */
export function addPackCommand(program: Command): void {
  program
    .command("pack")
    .description("write a checker for students, a web page, Gradescope or GitLab")
    .addArgument(new Argument("<kind>", "where it will run").choices(Object.keys(NEXT_STEPS)))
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
      const done = `Wrote the ${kind} pack to ${path} (cases ${casesVersion})\n`;
      process.stdout.write(printable(`${done}${keptLines.join("")}${NEXT_STEPS[kind]}\n`));
    });
}
