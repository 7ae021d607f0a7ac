import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Archive, openFolderArchive, openZipArchive } from "../../intake/download/archive.ts";
import { noSuchPath } from "../../intake/read-path.ts";
import { UsageError } from "../../support/errors.ts";
import { isOutputFolder } from "../store/manifest.ts";
import type { Settings } from "../store/settings.ts";

/** Refuses a path that cannot be a class's download. */
export function checkDownload(path: string, out: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(path);
  if (!stats.isDirectory() && (!stats.isFile() || /\.(?:py|[jt]s)$/i.test(path)))
    throw new UsageError(`${path} is not a folder or a zip. For one file, use shipshape check.`);
  if ((existsSync(out) && realpathSync(out) === realpathSync(path)) || isOutputFolder(path))
    throw new UsageError(
      `${path} cannot hold both the submissions and the results. Give --out a folder of its own.`,
    );
}

/** Opens a download. In a folder, the output of this or an earlier run is never taken for a submission. */
export async function openDownload(
  { download: path, roster, adjustments }: Settings,
  out: string,
): Promise<Archive> {
  checkDownload(path, out);
  if (!statSync(path).isDirectory()) return openZipArchive(path);
  const root = realpathSync(path);
  const own = [out, roster, ...adjustments].flatMap((file) =>
    file !== undefined && existsSync(file) ? [realpathSync(file)] : [],
  );
  // Only at the top: deeper down, a student could hand in something that looks like our output.
  const isOutput = (file: string): boolean => resolve(file, "..") === root && isOutputFolder(file);
  return openFolderArchive(
    root,
    (file, entry) => own.includes(file) || (entry.isDirectory() && isOutput(file)),
  );
}
