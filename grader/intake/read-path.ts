import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UsageError } from "../support/errors.ts";
import { closestName } from "../support/wording.ts";
import { folderOf, isWorthReading, isZip } from "./file-names.ts";
import { listedFile, readFolder } from "./read-folder.ts";
import { unzip } from "./unzip.ts";
import { LimitedUpload, TOO_LARGE, UPLOAD_LIMITS, type Upload } from "./upload.ts";

/** Reads one submission: a folder, a zip, or one file, which is then the `chosen` one among its neighbours. */
export async function readPath(path: string): Promise<Upload> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(path);
  if (stats.isDirectory()) return readFolder(path);
  if (!stats.isFile()) throw new UsageError(`${path} is neither a file nor a folder.`);
  if (isZip(path)) return unzip(listedFile(path, path));
  const name = basename(path);
  const isOther = !isWorthReading(name) && name.includes(".");
  if (isOther || stats.size > UPLOAD_LIMITS.fileBytes) {
    const alone = new LimitedUpload();
    await alone.add(listedFile(name, path));
    if (isOther || alone.get(name)?.length) return alone;
    throw new UsageError(`${path} ${TOO_LARGE}.`);
  }

  // A file in src/ may import from the folder above.
  const folder = dirname(resolve(path));
  const isInSource = basename(folder) === "src";
  const chosen = (isInSource ? "src/" : "") + name;
  const upload = await readFolder(isInSource ? dirname(folder) : folder);
  upload.set(chosen, readFileSync(path));
  upload.unread.delete(chosen);
  return Object.assign(upload, { chosen: [chosen], cutShort: false });
}

/** The error for a path that does not exist, with the neighbour that it may be a misspelling of. */
export function noSuchPath(path: string): UsageError {
  const hasFolder = statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory();
  const closest = hasFolder ? closestName(basename(path), readdirSync(dirname(path))) : undefined;
  const advice = closest ? ` Did you mean ${folderOf(path.replace(/\/+$/, ""))}${closest}?` : "";
  return new UsageError(`There is no file or folder ${path}.${advice}`);
}
