import { constants } from "node:os";
import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import type { ClassOptions } from "../batch/plan/options.ts";
import { judges } from "../battleship/judges/registry.ts";
import {
  assignmentOption,
  isolationOption,
  jobsOption,
  pythonOption,
  repeated,
  seedOption,
  whitespaceOption,
  wholeNumber,
} from "./options.ts";
import { stopRequest } from "./run-program.ts";

function amount(text: string): number {
  if (/^\d+(?:\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number, such as 10 or 2.5.");
}

function percentage(text: string): number {
  const percent = amount(text.replace(/%$/, ""));
  if (percent === 0 || percent >= 1 || text.endsWith("%")) return percent;
  throw new InvalidArgumentError(
    `It could mean ${Math.round(percent * 100)}% or ${percent}%. Write it with a % sign.`,
  );
}

/** Adds `shipshape grade`. */
export function addGradeCommand(program: Command): void {
  program
    .command("grade")
    .description("grade a whole class, and write the grades, feedback pages and a report")
    .argument(
      "<path>",
      "a folder or zip of submissions, or an export of Gradescope, Canvas, D2L, Moodle or Blackboard",
    )
    .requiredOption("--out <dir>", "where to write; use the same folder again to resume or regrade")
    .addOption(assignmentOption())
    .option("--roster <csv>", "the class list, or your LMS's gradebook export")
    .option(
      "--adjustments <csv>",
      "staff decisions, in the columns id, action, value and reason; repeat it for more sheets",
      repeated,
    )
    .option("--due <time>", 'grade the last attempt on time, as in "2031-03-04 23:59"')
    .option(
      "--late-penalty <percent>",
      "take this off for each day begun, and grade the best attempt after it",
      percentage,
    )
    .option("--grace <minutes>", "count this long after --due as on time", wholeNumber(0, 1_000_000))
    .option("--out-of <points>", "scale the import files to this maximum (default: the roster's)", amount)
    .option("--forget", "drop the roster, sheets and settings that the output folder remembers")
    .addOption(jobsOption())
    .addOption(whitespaceOption())
    .addOption(seedOption())
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(grade);
}

async function grade(path: string, options: ClassOptions): Promise<void> {
  // The work is spread over so many functions that inlining them takes more time than it saves.
  setFlagsFromString("--no-turbo-inlining");
  // By default, garbage may grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  const [{ gradeClass }, { summaryText }, { default: progress }] = await Promise.all([
    import("../batch/grade-class.ts"),
    import("../batch/summary-text.ts"),
    import("cli-progress"),
  ]);
  const signal = stopRequest();
  // It shows only on a terminal, on standard error.
  const bar = new progress.SingleBar(
    {
      format: "Grading {bar} {value} of {total}, {duration_formatted}",
      barsize: 30,
      clearOnComplete: true,
      linewrap: true,
      gracefulExit: false,
    },
    progress.Presets.shades_classic,
  );
  const onProgress = (done: number, total: number): void =>
    done === 0 ? bar.start(total, 0) : bar.update(done);
  const onWait = (): void =>
    void process.stderr.write("Waiting for another run to finish with this folder.\n");
  try {
    const running = gradeClass(path, { ...options, judges, signal, onProgress, onWait });
    process.stdout.write(summaryText(await running.finally(() => bar.stop()), options.out));
  } catch (error) {
    if (!signal.aborted) throw error;
    process.stderr.write("Stopped. The finished results are kept: run the same command to go on.\n");
    process.exitCode = 128 + constants.signals[signal.reason as NodeJS.Signals];
  }
}
