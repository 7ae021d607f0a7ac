import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { builtFile } from "../../grader/support/paths.ts";
import { writeFiles } from "../bench/class-folder.ts";
import { type Edit, edited, type Homework, share } from "./homework.ts";

/** Prints how long a whole `shipshape check` takes, start-up included, on the slips and on the solutions. */
export async function measureCheck(homework: readonly Homework[]): Promise<void> {
  const times = new Map<string, number[]>();
  for (const { base, slips = [], solutions = [], bugs = {} } of homework) {
    const kinds = {
      "one slip": slips.map((slip) => [slip]),
      "several bugs": solutions.map((names) => names.flatMap((name) => bugs[name] ?? [])),
    };
    for (const [kind, works] of Object.entries(kinds)) {
      const title = `${dirname(base)}, ${kind}`;
      for (const edits of works)
        times.set(title, [...(times.get(title) ?? []), await secondsFor(base, edits)]);
    }
  }
  for (const [title, seconds] of times) {
    seconds.sort((a, b) => a - b);
    const [median, most] = [seconds[Math.floor(seconds.length / 2)], seconds.at(-1)];
    const quick = share(seconds.filter((one) => one < 2).length, seconds.length);
    console.log(
      `${title}: median ${median?.toFixed(2)} s, at most ${most?.toFixed(2)} s, under 2 s ${quick}`,
    );
  }
}

async function secondsFor(base: string, edits: readonly Edit[]): Promise<number> {
  const { assignment, submission } = await edited(base, edits);
  const folder = await mkdtemp(join(tmpdir(), "shipshape-measure-"));
  try {
    writeFiles(folder, submission.files);
    const args = [builtFile("shipshape.mjs"), "check", folder, "--assignment", assignment.id];
    const { exitCode, durationMs, stderr } = await execa(process.execPath, args, { reject: false });
    if (exitCode !== 1) throw new Error(`A faulty check of ${base} exited ${exitCode}. ${stderr}`);
    return durationMs / 1000;
  } finally {
    await rm(folder, { recursive: true });
  }
}
