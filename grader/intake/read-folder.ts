import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { isWorthReading } from "./file-names.ts";
import { ownAmong } from "./ignored.ts";
import { LimitedUpload, type ListedFile } from "./upload.ts";

/** A folder's entries in the order of their names, without those that are a tool's. */
export function ownEntries(folder: string, isIgnored?: (name: string) => boolean): Dirent[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return ownAmong(basename(folder), entries, isIgnored).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A file on disk, under a path of the upload. */
export const listedFile = (path: string, file: string): ListedFile => ({
  path,
  get size() {
    return statSync(file).size;
  },
  get modified() {
    return lstatSync(file, { throwIfNoEntry: false })?.mtimeMs;
  },
  async read() {
    if (!statSync(file).isFile()) throw new Error(`${path} is not an ordinary file`);
    return readFileSync(file);
  },
});

type Found = { path: string } & ({ file: string; isLink: boolean } | { error: unknown });

/** A folder's own files and folders, from the top down, without following links. One that cannot be listed has an `error`. */
export function* walk(
  root: string,
  isIgnored?: (name: string) => boolean,
  isExcluded?: (file: string, entry: Dirent) => boolean,
): Generator<Found> {
  const folders = [""];
  for (const folder of folders) {
    try {
      for (const entry of ownEntries(join(root, folder), isIgnored)) {
        const file = join(root, folder, entry.name);
        if (isExcluded?.(file, entry)) continue;
        const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
        if (entry.isDirectory()) folders.push(path);
        yield { path, file, isLink: entry.isSymbolicLink() };
      }
    } catch (error) {
      if (folder === "") throw error;
      yield { path: folder, error };
    }
  }
}

/** Reads a folder from the top down, as far as the limits allow. No link is followed out of it. */
export async function readFolder(root: string): Promise<LimitedUpload> {
  const upload = new LimitedUpload();
  for (const found of walk(root)) {
    const { path } = found;
    try {
      if ("error" in found) throw found.error;
      if (found.isLink && !realpathSync(found.file).startsWith(join(realpathSync(root), sep)))
        upload.unread.set(path, "is a link that leads out of the submission");
      else if (isWorthReading(path) && !statSync(found.file).isFile())
        upload.unread.set(path, "is not an ordinary file");
      else await upload.add(listedFile(path, found.file));
    } catch (error) {
      upload.unread.set(path, `cannot be opened (${(error as NodeJS.ErrnoException).code})`);
    }
    if (upload.cutShort) break;
  }
  return upload;
}
