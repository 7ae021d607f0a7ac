// `npm run bench`. docs/methods.md gives the method.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, Option } from "commander";
import { execa } from "execa";
import { wholeNumber } from "../../grader/cli/options.ts";
import { runProgram } from "../../grader/cli/run-program.ts";
import { withRunner } from "../../grader/library/with-runner.ts";
import { namedPython } from "../../grader/runners/python/native/find-python.ts";
import { UsageError } from "../../grader/support/errors.ts";
import { ownTests } from "./own-tests.ts";
import { type Bench, compare, hang, scale, start } from "./parts.ts";
import { refactory } from "./refactory.ts";
import { review } from "./review.ts";

const USUAL_SIZE = 500;

const PARTS: Record<string, (bench: Bench, size: number, data?: string) => Promise<void>> = {
  "board-ship": (bench, size) => compare(bench, "board-ship", size),
  // Its judges make so many calls that a smaller class takes as long.
  "computer-opponent": (bench, size) => compare(bench, "computer-opponent", Math.ceil(size / 5)),
  scale: (bench, size) => scale(bench, "board-ship", Math.ceil(0.4 * size)),
  review: (bench, size) => review(bench, 4 * size),
  start,
  hang,
  "own-tests": (bench, size) => ownTests(bench, Math.ceil(size / 5)),
  // At the usual size, every program.
  refactory: async (bench, size, data) =>
    data
      ? refactory(bench, data, Math.ceil(USUAL_SIZE / size))
      : console.log("\nRefactory needs --refactory FOLDER."),
};

interface Options {
  only?: string[];
  size: number;
  rounds: number;
  jobs: number;
  python: string;
  refactory?: string;
}

async function run({
  only = Object.keys(PARTS),
  size,
  rounds,
  jobs,
  python: command,
  refactory: data,
}: Options): Promise<void> {
  const { executable: python, version } = await namedPython(command);
  const pytest = await execa(python, ["-m", "pytest", "--version"], { reject: false });
  if (pytest.failed) throw new UsageError(`The benchmark needs pytest: ${command} -m pip install pytest`);
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
  console.log(
    `${machine}; Node ${process.versions.node}, Python ${version}, ${pytest.stdout}; ${jobs} workers`,
  );

  const scratch = mkdtempSync(join(tmpdir(), "shipshape-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  process.on("SIGINT", () => process.exit(130));
  await withRunner({ python }, async (runner) => {
    for (const part of only) await PARTS[part]?.({ scratch, runner, python, jobs, rounds }, size, data);
  });
}

await runProgram(
  new Command("npm run bench --")
    .exitOverride()
    .addOption(new Option("--only <part...>", "run only these parts").choices(Object.keys(PARTS)))
    .option("--size <n>", "submissions in the class", wholeNumber(1, 10_000), USUAL_SIZE)
    .option("--rounds <n>", "turns that each contender takes", wholeNumber(1, 20), 2)
    .option(
      "--jobs <n>",
      "workers for each contender",
      wholeNumber(1, 256),
      Math.min(8, availableParallelism()),
    )
    .option("--python <exe>", "a Python with pytest", "python3")
    .option("--refactory <folder>", "the unpacked data.zip of the Refactory data set")
    .action(run),
);
