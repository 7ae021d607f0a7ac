// Faulty solutions for measuring the diagnosis, each made by edits of a correct sample.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { judges } from "../../grader/battleship/judges/registry.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import type { Work } from "../../grader/library/grade-work.ts";
import { type Files, toBytes, toText } from "../../grader/support/files.ts";
import { packageRoot } from "../../grader/support/paths.ts";
import { readSample } from "../../submissions/samples.ts";

/** Text that stands once in the base, and what takes its place. */
export type Edit = [from: string, to: string];

/** One file of `submissions/homework/`. */
export interface Homework {
  base: string;
  bugs?: Record<string, Edit[]>;
  /** Each lists the bugs of one solution. */
  solutions?: string[][];
  slips?: Edit[];
}

/** The files of `submissions/homework/` whose name matches. */
export function readHomework(only: RegExp): Homework[] {
  const folder = join(packageRoot, "submissions/homework");
  return readdirSync(folder)
    .filter((name) => only.test(name))
    .map((name) => parse(readFileSync(join(folder, name), "utf8")));
}

/** Where an edit makes its first change. */
export function placeOf(files: Files, [from, to]: Edit): { file: string; line: number } {
  const holders = [...files].map(([file, bytes]) => ({ file, parts: toText(bytes).split(from) }));
  const [holder, ...others] = holders.filter(({ parts }) => parts.length > 1);
  if (holder?.parts.length !== 2 || others.length > 0)
    throw new Error(`${from} must stand once in its base.`);
  const changeAt = [...from].findIndex((character, index) => character !== to[index]);
  const before = holder.parts[0] + from.slice(0, changeAt < 0 ? undefined : changeAt);
  return { file: holder.file, line: before.split("\n").length };
}

/** The base with these edits, ready to grade. */
export async function edited(base: string, edits: readonly Edit[]): Promise<Work> {
  const files = new Map(await readSample(base));
  for (const edit of edits) {
    const { file } = placeOf(files, edit);
    files.set(file, toBytes(textOf(files, file).split(edit[0]).join(edit[1])));
  }
  const assignment = await loadAssignment(base.split("/")[0] as string, judges);
  return { assignment, submission: locateSubmission(assignment, base, files) };
}

/** One file's text, or nothing if it is absent. */
export const textOf = (files: Files, file: string): string => toText(files.get(file) ?? new Uint8Array());

/** "95.2% (119 of 125)". */
export const share = (part: number, whole: number): string =>
  `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
