import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The file in which a packed folder records what was written, so that packing again can tell that from work. */
export const PACKED_LIST = ".shipshape-pack.json";

/** For each path, the kind of pack that wrote it and what it held then. */
export type PackedList = Map<string, { kind: string; sha256: string }>;

/** A folder's list. One that is missing or damaged is empty, so that nothing in the folder gets replaced. */
export function readPackedList(folder: string): PackedList {
  try {
    const entries = Object.entries(JSON.parse(readFileSync(join(folder, PACKED_LIST), "utf8")));
    return new Map(entries.filter(isEntry));
  } catch {
    return new Map();
  }
}

function isEntry(entry: [string, unknown]): entry is [string, { kind: string; sha256: string }] {
  const [path, value] = entry;
  const { kind, sha256 } = Object(value);
  return !path.split(/[/\\]/).includes("..") && typeof kind === "string" && /^[\da-f]{64}$/.test(sha256);
}
