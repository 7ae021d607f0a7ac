import type { ZipEntry } from "../zip-rules.ts";

/** One file of a class's download. A path that ends in a slash is a folder, which may be empty. */
export interface ArchiveEntry extends ZipEntry {
  /** Reads it. Throws if it is damaged or cannot be opened. */
  read(): Uint8Array;
}

/** A class's download, listed but not yet read. */
export interface Archive {
  /** Without what is a tool's, such as `.git`. Other names with a leading dot are here: one may be a student's. */
  entries: ArchiveEntry[];
  isZip: boolean;
  close(): void;
}

/** More entries than this are no class's download. */
export const MOST_ENTRIES = 500_000;
