import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { isWorthReading } from "./file-names.ts";
import { isEnvironmentMark, isEnvironmentName, isEnvironmentPart, isIgnoredName } from "./ignored.ts";
import { NO_CONTENT, TOO_LARGE, UPLOAD_LIMITS } from "./upload.ts";

/** A folder's entries in the order of their names, without those that are a tool's. */
export function ownEntries(folder: string, isIgnored: (name: string) => boolean = isIgnoredName): Dirent[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  const isEnvironment =
    isEnvironmentName(basename(folder)) || entries.some(({ name }) => isEnvironmentMark(name));
  return entries
    .filter(({ name }) => !isIgnored(name) && !(isEnvironment && isEnvironmentPart(name)))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Reads a folder from the top down, as far as the limits allow. No link is followed out of it. */
export function readFolder(
  root: string,
): Map<string, Uint8Array> & { unread: Map<string, string>; cutShort: boolean } {
  const upload = Object.assign(new Map<string, Uint8Array>(), {
    unread: new Map<string, string>(),
    cutShort: false,
  });
  let [entriesLeft, bytesLeft]: [number, number] = [UPLOAD_LIMITS.entries, UPLOAD_LIMITS.totalBytes];

  const visit = (path: string, entry: Dirent): void => {
    const file = join(root, path);
    if (entry.isDirectory()) folders.push(`${path}/`);
    else if (entry.isSymbolicLink() && !realpathSync(file).startsWith(join(realpathSync(root), sep))) {
      upload.unread.set(path, "is a link that leads out of the submission");
    } else if (!isWorthReading(path)) upload.set(path, NO_CONTENT);
    else {
      const stats = statSync(file);
      if (!stats.isFile()) upload.unread.set(path, "is not an ordinary file");
      else if (stats.size > UPLOAD_LIMITS.fileBytes) upload.unread.set(path, TOO_LARGE);
      else {
        upload.set(path, readFileSync(file));
        bytesLeft -= stats.size;
      }
    }
  };
  const attempt = (path: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      if (path === "") throw error;
      upload.unread.set(path, `cannot be opened (${(error as NodeJS.ErrnoException).code})`);
    }
  };

  const folders = [""];
  for (const folder of folders) {
    attempt(folder, () => {
      for (const entry of ownEntries(join(root, folder))) {
        upload.cutShort = entriesLeft-- <= 0 || bytesLeft <= 0;
        if (upload.cutShort) return;
        attempt(folder + entry.name, () => visit(folder + entry.name, entry));
      }
    });
    if (upload.cutShort) break;
  }
  return upload;
}
