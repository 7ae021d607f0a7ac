import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Submission } from "../../model/submission.ts";
import { builtFile } from "../../support/paths.ts";
import { version } from "../../support/version.ts";
import type { Graded, StudentRecord } from "../records/record.ts";

let known: string | undefined;

/** The grader's version with a hash of its bundles, since a mended build may bear the same number. */
export function buildId(): string {
  known ??= `${version}+${hashOfBundles(builtFile("."))}`;
  return known;
}

/** A hash of the programs in a folder. */
export function hashOfBundles(folder: string): string {
  const hash = createHash("sha256");
  const names = readdirSync(folder).filter((name) => /\.m?js$/.test(name));
  for (const name of names.sort()) hash.update(readFileSync(join(folder, name)));
  return hash.digest("hex");
}

/** A hash of all that a result depends on. */
export function keyOf(
  { name, language, modules, missing, files }: Submission,
  settings: readonly unknown[],
): string {
  const sizes = [...files].map(([path, { length }]) => [path, length]);
  const hash = createHash("sha256").update(
    JSON.stringify([settings, name, language, modules, missing, sizes]),
  );
  for (const content of files.values()) hash.update(content);
  return hash.digest("hex");
}

/** The stored result without what each run puts on top, if it has this key. A fault of the grader is never kept. */
export function storedResult(stored: StudentRecord | undefined, key: string): Graded | undefined {
  if (stored?.status !== "graded" || stored.grading.key !== key) return undefined;
  const { student, attempt, flags, decisions, adjustments, comments, lateness, ...result } = stored;
  return result;
}
