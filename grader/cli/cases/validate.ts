import type { Command } from "commander";
import { withRunner } from "../../library/with-runner.ts";
import { formatProblems } from "../../suite/problem.ts";
import { counted } from "../../support/wording.ts";
import { isolationOption, pythonOption } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, say } from "./shared.ts";

/** Adds `shipshape cases validate`. */
export function addValidateCommand(cases: Command): void {
  onAssignment(
    cases.command("validate").description("check every file, and run each case against the model solution"),
  )
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (target: string | undefined, flags: CommonFlags) => {
      const { hasSolution, shownPath } = await import("../../authoring/folder.ts");
      const { validate } = await import("../../authoring/validate.ts");
      const folder = await chosenFolder(target, flags);
      await withRunner(flags, async (runner) => {
        const { assignment, problems } = await validate(folder, runner);
        if (!assignment || problems.length > 0) {
          say(
            `${formatProblems(problems, shownPath(folder.path))}\n\nFound ${counted(problems.length, "problem")}.`,
          );
          process.exitCode = 2;
          return;
        }
        const { id, sections } = assignment;
        const size = `${counted(sections.flatMap(({ cases }) => cases).length, "case")} in ${counted(sections.length, "section")}`;
        const ran = hasSolution(folder)
          ? "The model solution passes them all."
          : "None was run, as there is no solution/.";
        say(`${id} is valid: ${size}. ${ran}`);
      });
    });
}
