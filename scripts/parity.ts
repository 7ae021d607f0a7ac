// Grades every sample on several runtimes, and fails if any score differs:
//   npm run parity -- --python python3.10 --python python3.14 --python embedded [--busy] [--only PATTERN]

import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Command } from "commander";
import { judges } from "../grader/battleship/judges/registry.ts";
import { runProgram } from "../grader/cli/run-program.ts";
import { locateSubmission } from "../grader/intake/locate.ts";
import { bundledAssignmentIds, loadAssignment } from "../grader/library/assignments.ts";
import type { Work } from "../grader/library/grade-work.ts";
import { gradeWork } from "../grader/library/grade-work.ts";
import { openRunner } from "../grader/runners/open-runner.ts";
import { UsageError } from "../grader/support/errors.ts";
import { packageRoot } from "../grader/support/paths.ts";
import { counted } from "../grader/support/wording.ts";
import { readSample, sampleNames } from "../submissions/samples.ts";

/** Points by section, with the total and the letter. */
type Scores = Record<string, number | string | null>;

const SAMPLES = join(packageRoot, "submissions");

const foldersIn = (path: string): string[] =>
  readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

/** Each sample of a group, for the group's own assignment or the bundled one of its name. */
async function findSamples(only: RegExp): Promise<Map<string, Work>> {
  const bundled = await bundledAssignmentIds();
  const samples = new Map<string, Work>();
  for (const group of foldersIn(SAMPLES)) {
    const own = join(SAMPLES, group, "assignment");
    const id = existsSync(own) ? own : bundled.find((id) => id === group);
    if (id === undefined) continue;
    const assignment = await loadAssignment(id, judges);
    for (const name of sampleNames(group).map((sample) => `${group}/${sample}`)) {
      if (!only.test(name)) continue;
      samples.set(name, {
        assignment,
        submission: locateSubmission(assignment, name, await readSample(name)),
      });
    }
  }
  if (samples.size === 0) throw new UsageError(`No sample's path matches ${only}.`);
  return samples;
}

async function gradeAll(
  samples: Map<string, Work>,
  python: string,
  isBusy: boolean,
): Promise<Map<string, Scores>> {
  const runner = await openRunner({ python });
  const spinners = Array.from(
    { length: isBusy ? availableParallelism() : 0 },
    () => new Worker("for (;;);", { eval: true, execArgv: [] }),
  );
  const scores = new Map<string, Scores>();
  try {
    for (const [name, { assignment, submission }] of samples) {
      const { score, letter, sections } = await gradeWork({ assignment, submission }, runner, {
        mends: "never",
      });
      scores.set(name, {
        total: score,
        letter,
        ...Object.fromEntries(sections.map(({ id, score }) => [id, score])),
      });
    }
  } finally {
    await Promise.all([runner.close(), ...spinners.map((spinner) => spinner.terminate())]);
  }
  return scores;
}

function differences(expected: Map<string, Scores>, actual: Map<string, Scores>): string[] {
  return [...expected].flatMap(([name, scores]) =>
    Object.entries(scores)
      .filter(([part, score]) => actual.get(name)?.[part] !== score)
      .map(([part, score]) => `  ${name}: ${part} is ${actual.get(name)?.[part]}, not ${score}`),
  );
}

async function compare(options: { python: string[]; busy?: boolean; only: string }): Promise<void> {
  const { python: pythons, busy = false } = options;
  // The first Python, with the cores left alone, is what every other run must match.
  const runs = [
    ...pythons.slice(0, 1).map((python) => ({ python, isBusy: false })),
    ...pythons.slice(busy ? 0 : 1).map((python) => ({ python, isBusy: busy })),
  ];
  if (runs.length < 2) throw new UsageError("Give --python at least twice, or once with --busy.");
  const samples = await findSamples(new RegExp(options.only));
  let expected: Map<string, Scores> | undefined;
  for (const { python, isBusy } of runs) {
    const start = performance.now();
    const scores = await gradeAll(samples, python, isBusy);
    const seconds = ((performance.now() - start) / 1000).toFixed(0);
    const found = expected && differences(expected, scores);
    const outcome = found ? counted(found.length, "difference") : "the baseline";
    console.log(
      `${python}${isBusy ? ", busy" : ""}: ${counted(scores.size, "sample")} in ${seconds} s, ${outcome}`,
    );
    for (const line of found ?? []) console.log(line);
    if (found?.length) process.exitCode = 1;
    expected ??= scores;
  }
}

await runProgram(
  new Command("parity")
    .exitOverride()
    .requiredOption("--python <exe|embedded>", "a runtime (repeatable)", (next, earlier: string[] = []) => [
      ...earlier,
      next,
    ])
    .option("--busy", "keep every core busy meanwhile")
    .option("--only <pattern>", "only the samples whose path matches", "")
    .action(compare),
);
