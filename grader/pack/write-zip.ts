import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unzipSync, type Zippable, zipSync } from "fflate";
import { UsageError } from "../support/errors.ts";
import { hashOf, toBytes, toText } from "../support/files.ts";
import type { PackFiles } from "./pack-files.ts";
import { PACKED_LIST } from "./packed-list.ts";

const UNIX = 3;

/** Writes a pack as a zip, with its scripts executable. It replaces only a zip that it wrote and nobody has changed. */
export function writeZip(out: string, files: PackFiles): void {
  if (existsSync(out) && !isUnchangedPack(out)) {
    throw new UsageError(
      `Nothing was written: ${out} is not a pack, or has been edited. Move or delete it, or choose another --out.`,
    );
  }
  const entries: Zippable = {};
  for (const [path, content] of new Map([...files, [PACKED_LIST, listingOf(files)]])) {
    const isText = typeof content === "string";
    const mode = isText && content.startsWith("#!") ? 0o100755 : 0o100644;
    entries[path] = [isText ? toBytes(content) : content, { os: UNIX, attrs: mode * 0x10000 }];
  }
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(`${out}.partial`, zipSync(entries, { level: 1 }));
  renameSync(`${out}.partial`, out);
}

function listingOf(files: Iterable<[string, string | Uint8Array]>): string {
  return JSON.stringify([...files].map(([path, content]) => `${hashOf(content)} ${path}`).sort());
}

function isUnchangedPack(zip: string): boolean {
  try {
    const { [PACKED_LIST]: listing, ...files } = unzipSync(readFileSync(zip));
    return listing !== undefined && toText(listing) === listingOf(Object.entries(files));
  } catch {
    return false;
  }
}
