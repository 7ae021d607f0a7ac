import type { Files } from "../support/files.ts";

/** Files as they were handed in. One that cannot be source or data, such as a PDF, may stand with no content. */
export interface Upload extends Files {
  /** The files that somebody named as the ones to grade. */
  readonly chosen?: readonly string[];
  /** Files that were not read, each with the end of a sentence: "is larger than 1 MB". */
  readonly unread?: ReadonlyMap<string, string>;
  /** The folder was too big to search to its end. */
  readonly cutShort?: boolean;
}

/** The unit in which size limits are stated. */
export const MEGABYTE: number = 1024 * 1024;

/** How much one submission may hold. Ignored folders, such as `.git`, do not count. */
export const UPLOAD_LIMITS = {
  /** One source or data file. */
  fileBytes: MEGABYTE,
  /** A zip, packed or unpacked, and all that is read from a folder. */
  totalBytes: 50 * MEGABYTE,
  entries: 5000,
  /** Helper modules and data files that reach the student's process. */
  helpers: 200,
} as const;

/** Why a file past `UPLOAD_LIMITS.fileBytes` was not read. */
export const TOO_LARGE = `is larger than the limit of ${UPLOAD_LIMITS.fileBytes / MEGABYTE} MB for one file`;

/** The content of a file that is known only by name. */
export const NO_CONTENT: Uint8Array = new Uint8Array();
