import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { builtFile } from "../../support/paths.ts";
import { version } from "../../support/version.ts";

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
