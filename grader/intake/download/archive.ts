import { closeSync, type Dirent, fstatSync, openSync, readSync } from "node:fs";
import { messageOf, UsageError } from "../../support/errors.ts";
import { firstIgnoredAmong, isToolName } from "../ignored.ts";
import { listedFile, walk } from "../read-folder.ts";
import { escapes, listZip, MOST_ENTRIES } from "../unzip.ts";
import type { ListedFile } from "../upload.ts";

/** A class's download, listed but not yet read. */
export interface Archive {
  /** Without what is a tool's, such as `.git`. Other names with a leading dot are here: one may be a student's. */
  entries: ListedFile[];
  close(): void;
}

/** Lists a folder of submissions without following links. `isExcluded` is asked about each file and folder. */
export function openFolderArchive(
  root: string,
  isExcluded: (file: string, entry: Dirent) => boolean,
): Archive {
  const entries: ListedFile[] = [];
  for (const found of walk(root, isToolName, isExcluded)) {
    const path = found.path.normalize("NFC");
    if ("error" in found) {
      // It stands for the folder's source files, so that its student shows as unreadable, not as empty.
      entries.push({ path: `${path}*.py`, size: 0, read: () => Promise.reject(found.error) });
    } else entries.push(Object.assign(listedFile(path, found.file), { isLink: found.isLink }));
    if (entries.length > MOST_ENTRIES) {
      throw new UsageError(
        `${root} holds more than ${MOST_ENTRIES} files. Name the folder of submissions itself.`,
      );
    }
  }
  return { entries, close() {} };
}

/** Lists a zip of submissions. Nothing is unpacked to disk, and an entry is read only when asked for. */
export async function openZipArchive(file: string): Promise<Archive> {
  const descriptor = openSync(file, "r");
  const slice = (start: number, end: number): Uint8Array => {
    const buffer = new Uint8Array(Math.max(0, end - start));
    return buffer.subarray(0, readSync(descriptor, buffer, { position: start }));
  };
  try {
    const entries = await listZip({ length: fstatSync(descriptor).size, slice });
    for (const entry of entries) entry.isInZip = true;
    return { entries: withoutIgnored(entries), close: () => closeSync(descriptor) };
  } catch (error) {
    closeSync(descriptor);
    throw new UsageError(
      `${file} cannot be read as a zip. Download it again, or name a folder. (${messageOf(error)})`,
    );
  }
}

/** What is ignored leaves its folder behind: a student who handed in only `.git` still gets a row. */
function withoutIgnored(entries: readonly ListedFile[]): ListedFile[] {
  const firstIgnored = firstIgnoredAmong(
    entries.map(({ path }) => path),
    isToolName,
  );
  const folders = new Set<string>();
  return entries.filter((entry) => {
    const depth = escapes(entry.path) ? -1 : firstIgnored(entry.path);
    if (depth < 0) return entry.path !== "";
    entry.path = `${entry.path.split("/", depth).join("/")}/`;
    return depth > 0 && !folders.has(entry.path) && folders.add(entry.path);
  });
}
