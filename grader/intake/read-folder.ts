import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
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
  async read() {
    if (!statSync(file).isFile()) throw new Error(`${path} is not an ordinary file`);
    return readFileSync(file);
  },
});

/** Reads a folder from the top down, as far as the limits allow. No link is followed out of it. */
export async function readFolder(root: string): Promise<LimitedUpload> {
  const upload = new LimitedUpload();
  const folders = [""];
  const visit = async (path: string, entry: Dirent): Promise<unknown> => {
    const file = join(root, path);
    if (entry.isDirectory()) folders.push(path);
    else if (entry.isSymbolicLink() && !realpathSync(file).startsWith(join(realpathSync(root), sep))) {
      return upload.unread.set(path, "is a link that leads out of the submission");
    }
    if (isWorthReading(path) && !statSync(file).isFile())
      return upload.unread.set(path, "is not an ordinary file");
    return upload.add(listedFile(path, file));
  };
  const passOver = (path: string, error: unknown): void => {
    if (path === "") throw error;
    upload.unread.set(path, `cannot be opened (${(error as NodeJS.ErrnoException).code})`);
  };

  for (const folder of folders) {
    try {
      for (const entry of ownEntries(join(root, folder))) {
        const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
        await visit(path, entry).catch((error) => passOver(path, error));
        if (upload.cutShort) return upload;
      }
    } catch (error) {
      passOver(folder, error);
    }
  }
  return upload;
}
