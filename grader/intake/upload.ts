import type { Files } from "../support/files.ts";
import { disguiseOf, START_BYTES } from "./disguises.ts";
import { isWorthReading, sourceName } from "./file-names.ts";

/** Files as they were handed in. One that cannot be source or data, such as a PDF, may stand with no content. */
export interface Upload extends Files {
  /** The files that somebody named as the ones to grade. */
  readonly chosen?: readonly string[];
  /** Files that were not read, each with the end of a sentence: "is larger than 1 MB". */
  readonly unread?: ReadonlyMap<string, string>;
  /** The folder was too big to search to its end. */
  readonly cutShort?: boolean;
  /** The files that stand with no content, for whoever needs one after all. */
  readonly unopened?: ReadonlyMap<string, ListedFile>;
  /** The LMS adds `-1` to the name of a file that is handed in again. */
  readonly isRenumbered?: boolean;
}

/** The unit in which size limits are stated. */
export const MEGABYTE: number = 1024 * 1024;

/** How much one submission may hold. Ignored folders, such as `.git`, do not count. */
export const UPLOAD_LIMITS = {
  /** One source or data file. */
  fileBytes: MEGABYTE,
  /** All the source and data files together, and one document. A video counts for nothing. */
  totalBytes: 50 * MEGABYTE,
  /** All of a student's zips together, which are held in memory while they are read. */
  zipBytes: 500 * MEGABYTE,
  entries: 5000,
  /** Helper modules and data files that reach the student's process. */
  helpers: 200,
} as const;

/** Why a file past `UPLOAD_LIMITS.fileBytes` was not read. */
export const TOO_LARGE = `is larger than the limit of ${UPLOAD_LIMITS.fileBytes / MEGABYTE} MB for one file`;

/** The content of a file that is known only by name. */
export const NO_CONTENT: Uint8Array = new Uint8Array();

/** A file of a folder, a zip or a page that has been seen but not read. A path that ends in a slash is a folder. */
export interface ListedFile {
  path: string;
  readonly size: number;
  isLink?: boolean;
  /** It is in a class's download that is a zip, which nothing has vetted yet. */
  isInZip?: boolean;
  /** When it was last changed, in milliseconds. A zip does not say by which zone's clocks. */
  readonly modified?: number;
  read(): Promise<Uint8Array>;
}

/** A file's content, or none if it is a link or too large to be source. */
export const smallContentOf = async (file: ListedFile): Promise<Uint8Array> =>
  file.isLink || file.size > UPLOAD_LIMITS.fileBytes ? NO_CONTENT : file.read();

/** Gathers an upload within `UPLOAD_LIMITS`, from a folder, a zip or a browser alike. */
export class LimitedUpload extends Map<string, Uint8Array> implements Upload {
  readonly unread = new Map<string, string>();
  readonly unopened = new Map<string, ListedFile>();
  cutShort = false;
  #entriesLeft: number = UPLOAD_LIMITS.entries;
  #bytesLeft: number = UPLOAD_LIMITS.totalBytes;
  #largeBytesLeft: number = UPLOAD_LIMITS.totalBytes;

  /** Takes a file in, and reads it if it can matter. Past a limit, it sets `cutShort` and takes no more. */
  async add(file: ListedFile): Promise<void> {
    const { path } = file;
    this.cutShort ||= this.#entriesLeft-- <= 0;
    if (this.cutShort || path.endsWith("/")) return;
    if (!isWorthReading(path)) {
      this.unopened.set(path, file);
      return void this.set(path, NO_CONTENT);
    }
    const { size } = file;
    if (size > UPLOAD_LIMITS.fileBytes) return this.#addLarge(file);
    this.#bytesLeft -= size;
    this.cutShort = this.#bytesLeft < 0;
    if (!this.cutShort) this.set(path, await file.read());
  }

  /** A large file that is named as source is mostly something else, which its start will show. */
  async #addLarge(file: ListedFile): Promise<void> {
    if (sourceName(file.path) && file.size <= this.#largeBytesLeft) {
      this.#largeBytesLeft -= file.size;
      const start = Uint8Array.from((await file.read()).subarray(0, START_BYTES));
      if (disguiseOf(start)) return void this.set(file.path, start);
    }
    this.unread.set(file.path, TOO_LARGE);
  }
}
