// The check command, less any knowledge of where assignments come from, so that the packs can use it too.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import type { CheckOptions } from "../library/check.ts";
import { gradeWork, type Work } from "../library/grade-work.ts";
import { withRunner } from "../library/with-runner.ts";
import { hasFullMarks } from "../model/points.ts";
import { FORMATS, renderResult } from "../reports/render.ts";
import { resultText } from "../reports/text/result-text.ts";
import type { Runner } from "../runners/protocol.ts";
import { UsageError } from "../support/errors.ts";
import { isolationOption, pythonOption, seedOption, waiveOption, whitespaceOption } from "./options.ts";
import { scrollNote, wantsColor } from "./terminal.ts";
import { watchWork } from "./watch.ts";

/** The parsed flags. */
export interface CheckFlags extends CheckOptions {
  all?: boolean;
  watch?: boolean;
  format: (typeof FORMATS)[number];
  output?: string;
}

/** Gives a command the argument, flags and action of `check`. `prepare` finds the submission and its assignment. */
export function configureCheck(
  command: Command,
  prepare: (path: string, flags: CheckFlags) => Promise<Work>,
): Command {
  return command
    .argument("[path]", "a folder, a zip or one file", ".")
    .option("--section <id>", "run one section, and show all its failures")
    .option("--case <name>", "run one case, by its name or a part of it")
    .option("--all", "show an example of every thing to fix, not only of the first three")
    .option("--watch", "check again whenever a file is saved")
    .addOption(seedOption())
    .addOption(whitespaceOption())
    .addOption(waiveOption())
    .addOption(pythonOption())
    .addOption(isolationOption())
    .addOption(new Option("--format <format>", "the kind of report").choices(FORMATS).default("text"))
    .option("--output <file>", "write the report to a file")
    .action(async (path: string, flags: CheckFlags) => {
      if (/\.(py|[cm]?[jt]s)$/i.test(flags.output ?? "")) {
        throw new UsageError(
          `--output ${flags.output} would write the report over a program. Choose another name.`,
        );
      }
      const read = (): Promise<Work> => prepare(path, flags);
      await withRunner(flags, async (runner) => {
        runner.warmUp?.();
        const show = (work: Work): Promise<void> => report(work, runner, flags);
        await (flags.watch ? watchWork(await read(), read, show) : show(await read()));
      });
    });
}

async function report(work: Work, runner: Runner, flags: CheckFlags): Promise<void> {
  const { format, output } = flags;
  const result = await gradeWork(work, runner, flags);
  const color = output === undefined && wantsColor(process.stdout);
  const depth = (flags.section ?? flags.case) !== undefined ? "cases" : flags.all ? "all" : "first";
  const text = format === "text" ? resultText(result, { color, depth }) : renderResult(result, format);
  if (output === undefined) {
    process.stdout.write(format === "text" ? text + scrollNote(result, text, process.stdout.rows) : text);
  } else {
    await mkdir(dirname(output), { recursive: true });
    await writeFile(output, text);
    process.stderr.write(`Score ${result.score}/${result.maxScore}. The report is in ${output}\n`);
  }
  process.exitCode = hasFullMarks(result) ? 0 : 1;
}
