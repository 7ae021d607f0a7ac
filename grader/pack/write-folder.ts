import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import type { PackFiles } from "./pack-files.ts";
import { PACKED_LIST, type PackedList, readPackedList } from "./packed-list.ts";

interface WriteOptions {
  /** Files that an earlier pack of this kind wrote, and this one lacks, are removed. */
  kind: string;
  /** Paths that are meant to be edited. One that has been is kept as it is. */
  editable?: readonly string[];
}

/**
 * Writes a pack into a folder, which may hold other things, and gives the edited files that it kept.
 * It replaces only what a pack wrote and nobody has changed since. If anything else is in the way, it writes nothing.
 */
export function writeFolder(out: string, files: PackFiles, { kind, editable = [] }: WriteOptions): string[] {
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UsageError(`${out} is a file, and the ${kind} pack is a folder. Choose another --out.`);
  }
  const earlier = readPackedList(out);
  const hashes = new Map([...files].map(([path, content]) => [path, hashOf(content)]));
  const foreign = [...hashes]
    .filter(([path, hash]) => ![ABSENT, hash, earlier.get(path)?.sha256].includes(stateOf(out, path)))
    .map(([path]) => path);
  const inTheWay = foreign.filter((path) => !editable.includes(path));
  if (inTheWay.length > 0) {
    throw new UsageError(
      `Nothing was written: the pack would replace work in ${out} that is not its own.\n` +
        `${inTheWay.map((path) => `  ${path}\n`).join("")}Move or delete that, or choose another --out.`,
    );
  }

  const list: PackedList = new Map([...earlier].filter(([, entry]) => entry.kind !== kind));
  for (const [path, entry] of earlier) {
    const isStale = entry.kind === kind && !files.has(path);
    if (isStale && stateOf(out, path) === entry.sha256) rmSync(join(out, path));
  }
  for (const [path, content] of files) {
    if (foreign.includes(path)) continue;
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), content);
    list.set(path, { kind, sha256: hashes.get(path) ?? "" });
  }
  writeFileSync(join(out, PACKED_LIST), `${JSON.stringify(Object.fromEntries(list), undefined, 2)}\n`);
  return foreign;
}

const ABSENT = "absent";

// The hash of a plain file. A link, here or in a folder above, could lead a write out of the pack.
function stateOf(out: string, path: string): string {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth += 1) {
    const stats = lstatSync(join(out, ...parts.slice(0, depth)), { throwIfNoEntry: false });
    if (!stats) return ABSENT;
    if (!(depth < parts.length ? stats.isDirectory() : stats.isFile())) return "not a plain file";
  }
  return hashOf(readFileSync(join(out, path)));
}
