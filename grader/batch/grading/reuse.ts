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

/** The stored result without what each run puts on top, if it is whole and has this key. */
export function storedResult(stored: string | undefined, key: string): Graded | undefined {
  if (!stored?.includes(key)) return undefined;
  try {
    const { student, attempt, flags, adjustments, ...result }: StudentRecord = JSON.parse(stored);
    return result.status === "graded" && result.format === 1 && result.grading.key === key
      ? result
      : undefined;
  } catch {
    return undefined;
  }
}
