import { join } from "node:path";
import type { Command } from "commander";
import { withRunner } from "../../library/with-runner.ts";
import { formatProblems } from "../../suite/problem.ts";
import { counted } from "../../support/wording.ts";
import { isolationOption, pythonOption } from "../options.ts";
import { type CommonFlags, chosenFolder, onAssignment, say } from "./shared.ts";

/** Adds `shipshape cases record`. */
export function addRecordCommand(cases: Command): void {
  onAssignment(cases.command("record").description("fill in missing expectations from the model solution"))
    .option("--update", "also change expectations that the model solution fails")
    .option("--dry-run", "show the diff, and write nothing")
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(
      async (target: string | undefined, flags: CommonFlags & { update?: boolean; dryRun?: boolean }) => {
        const { shownPath } = await import("../../authoring/folder.ts");
        const { record } = await import("../../authoring/record/record.ts");
        const { replaceFile } = await import("../../authoring/write-files.ts");
        const folder = await chosenFolder(target, flags);
        await withRunner(flags, async (runner) => {
          const { rewrites, problems } = await record(folder, runner, flags);
          for (const { file, saved, bytes, diff } of rewrites) {
            if (!flags.dryRun) await replaceFile(join(folder.path, file), saved, bytes);
            say(diff);
          }
          const steps = counted(
            rewrites.reduce((sum, rewrite) => sum + rewrite.steps, 0),
            "step",
          );
          const done = `${flags.dryRun ? "Would record" : "Recorded"} ${steps} in ${counted(rewrites.length, "file")}.`;
          say(rewrites.length === 0 ? "Nothing was recorded." : done);
          if (problems.length === 0) return;
          say(
            `\n${formatProblems(problems, shownPath(folder.path))}\n\n${counted(problems.length, "problem remains", "problems remain")}.`,
          );
          process.exitCode = 1;
        });
      },
    );
}
