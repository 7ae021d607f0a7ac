// Parsing YAML would take half the time of a check, so the build does it ahead for the bundled assignments.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import type { Judges } from "../model/judge.ts";
import type { ParsedAssignment } from "../suite/parse-assignment.ts";
import type { Files } from "../support/files.ts";
import { builtFile } from "../support/paths.ts";

/** Where the build puts what these exact files parse to. Any edit gives another name, so none can be stale. */
export function preparsedPath(files: Files): string {
  const hash = createHash("sha256");
  for (const [path, bytes] of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return builtFile(`assignment-${hash.digest("hex").slice(0, 32)}.json`);
}

// `--watch` asks again and again, and runners reuse their work for the same case objects.
const recent = new Map<string, ParsedAssignment>();
const RECENT_KEPT = 8;

/** `parseAssignment`, but with no parsing where the build or an earlier call has done it. */
export async function parseOnce(files: Files, judges?: Judges): Promise<ParsedAssignment> {
  const path = preparsedPath(files);
  const parsed: ParsedAssignment =
    recent.get(path) ??
    (existsSync(path)
      ? JSON.parse(readFileSync(path, "utf8"))
      : (await import("../suite/parse-assignment.ts")).parseAssignment(files, judges));
  if (recent.size > RECENT_KEPT) recent.clear();
  recent.set(path, parsed);
  return parsed;
}
