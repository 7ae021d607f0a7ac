import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { workspaceOf } from "../../grader/engine/workspace.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Assignment } from "../../grader/model/assignment.ts";
import type { Submission } from "../../grader/model/submission.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { type Files, toBytes, toText } from "../../grader/support/files.ts";
import { readSample, sampleNames } from "../../submissions/samples.ts";

/** A bundled sample, and whether it passes every case. */
export interface Sample {
  submission: Submission;
  isCorrect: boolean;
}

/** The assignment's Python samples, but for those that pytest could not import, or would hang or sleep on. */
export async function samplesOf(assignment: Assignment, runner: Runner): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const name of sampleNames(assignment.id)) {
    const submission = locateSubmission(assignment, name, await readSample(`${assignment.id}/${name}`));
    if (submission.language !== "python") continue;
    if ([...submission.files.values()].some((bytes) => /\bsleep\b/.test(toText(bytes)))) continue;
    const result = await gradeWork({ assignment, submission }, runner, { mends: "never" });
    const failures = result.sections.flatMap(({ cases }) => cases.flatMap(({ failure }) => failure ?? []));
    if (failures.some(({ kind, stop }) => kind === "load" || stop)) continue;
    // It needs a newer Python, or imports what is not there.
    if (result.notes.some(({ kind }) => kind === "runtime")) continue;
    samples.push({ submission, isCorrect: failures.length === 0 });
  }
  return samples;
}

/** Writes a class that takes the samples in turn. No two students have the same bytes or the same code. */
export function writeClass(
  folder: string,
  assignment: Assignment,
  samples: Sample[],
  size: number,
): Student[] {
  return Array.from({ length: size }, (_, index) => {
    // A stride, so that a small class is not just the first samples of the alphabet.
    const sample = samples[Math.floor((index * Math.max(size, samples.length)) / size) % samples.length];
    if (!sample) throw new Error(`${assignment.id} has no samples.`);
    const mark = toBytes(`\nSTUDENT_NUMBER = ${index}\n`);
    const files = new Map(workspaceOf(assignment, sample.submission).files);
    for (const [path, bytes] of sample.submission.files) files.set(path, Buffer.concat([bytes, mark]));
    const student = { ...sample, folder: join(folder, `student-${String(index).padStart(5, "0")}`) };
    writeFiles(student.folder, files);
    return student;
  });
}

/** One folder of a class. */
export interface Student extends Sample {
  folder: string;
}

/** Writes files under a folder, which it makes. */
export function writeFiles(folder: string, files: Files): void {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}
