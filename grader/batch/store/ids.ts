import { createHash } from "node:crypto";

/** A short hash, by which the store and the sheets name content. */
export const idOf = (content: Uint8Array | string): string =>
  createHash("sha256").update(content).digest("hex").slice(0, 16);

/** The id of a set of files, in whatever order. */
export const idOfFiles = (files: Iterable<readonly [string, Uint8Array]>): string =>
  idOf(JSON.stringify([...files].map(([path, bytes]) => [path, idOf(bytes)]).sort()));
