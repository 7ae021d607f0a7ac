import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "../support/errors.ts";
import { hashOf, toText } from "../support/files.ts";
import { renamePatiently } from "../support/rename.ts";
import { zipEntries, zipFiles } from "../support/zip.ts";
import type { PackFiles } from "./pack-files.ts";
import { PACKED_LIST } from "./packed-list.ts";

/** Writes a pack as a zip, with its scripts executable. It replaces only a zip that it wrote and nobody has changed. */
export async function writeZip(out: string, files: PackFiles): Promise<void> {
  if (existsSync(out) && !(await isUnchangedPack(out))) {
    throw new UsageError(
      `Nothing was written: ${out} is not a pack, or has been edited. Move or delete it, or choose another --out.`,
    );
  }
  mkdirSync(dirname(out), { recursive: true });
  writeFileSync(`${out}.partial`, await zipFiles(new Map([...files, [PACKED_LIST, listingOf(files)]])));
  await renamePatiently(`${out}.partial`, out);
}

function listingOf(files: Iterable<[string, string | Uint8Array]>): string {
  return JSON.stringify([...files].map(([path, content]) => `${hashOf(content)} ${path}`).sort());
}

async function isUnchangedPack(zip: string): Promise<boolean> {
  try {
    const files = new Map<string, Uint8Array>();
    for await (const { path, read } of zipEntries(readFileSync(zip))) files.set(path, await read());
    const listing = files.get(PACKED_LIST);
    files.delete(PACKED_LIST);
    return listing !== undefined && toText(listing) === listingOf(files);
  } catch {
    return false;
  }
}
