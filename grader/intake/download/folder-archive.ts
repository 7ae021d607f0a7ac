import { type Dirent, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../support/errors.ts";
import { isToolName } from "../ignored.ts";
import { ownEntries } from "../read-folder.ts";
import { type Archive, type ArchiveEntry, MOST_ENTRIES } from "./archive.ts";

class FolderEntry implements ArchiveEntry {
  readonly path: string;
  readonly isLink: boolean;
  readonly #file: string;

  constructor(path: string, file: string, isLink: boolean) {
    this.path = path.normalize("NFC");
    this.isLink = isLink;
    this.#file = file;
  }

  get size(): number {
    return statSync(this.#file).size;
  }

  read(): Uint8Array {
    if (!statSync(this.#file).isFile()) throw new Error(`${this.path} is not an ordinary file`);
    return readFileSync(this.#file);
  }
}

/** Lists a folder of submissions without following links. `isExcluded` is asked about each file and folder. */
export function openFolderArchive(
  root: string,
  isExcluded: (file: string, entry: Dirent) => boolean,
): Archive {
  const entries: ArchiveEntry[] = [];
  const folders = [""];
  for (const folder of folders) {
    try {
      for (const entry of ownEntries(join(root, folder), isToolName)) {
        const file = join(root, folder, entry.name);
        if (isExcluded(file, entry)) continue;
        const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
        if (entry.isDirectory()) folders.push(path);
        entries.push(new FolderEntry(path, file, entry.isSymbolicLink()));
      }
    } catch (error) {
      if (folder === "") throw error;
      entries.push(unlistedFolder(folder, error));
    }
    if (entries.length > MOST_ENTRIES) {
      throw new UsageError(
        `${root} holds more than ${MOST_ENTRIES} files. Name the folder of submissions itself.`,
      );
    }
  }
  return { entries, isZip: false, close() {} };
}

/** Stands for the source files that a folder may hold, so that its student shows as unreadable, not as empty. */
const unlistedFolder = (folder: string, error: unknown): ArchiveEntry => ({
  path: `${folder}*.py`,
  size: 0,
  isLink: false,
  read() {
    throw error;
  },
});
