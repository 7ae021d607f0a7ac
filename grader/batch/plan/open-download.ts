import { existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Archive, openFolderArchive, openZipArchive } from "../../intake/download/archive.ts";
import { noSuchPath } from "../../intake/read-path.ts";
import { UsageError } from "../../support/errors.ts";
import { isOutputFolder } from "../store/manifest.ts";
import type { Settings } from "../store/settings.ts";

/** Opens a download. In a folder, the output of this or an earlier run is never taken for a submission. */
export async function openDownload(
  { download: path, roster, adjustments }: Settings,
  out: string,
): Promise<Archive> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw noSuchPath(path);
  if (!stats.isDirectory()) {
    if (stats.isFile() && !/\.(?:py|[jt]s)$/i.test(path)) return openZipArchive(path);
    throw new UsageError(`${path} is not a folder or a zip. For one file, use shipshape check.`);
  }
  const root = realpathSync(path);
  const own = [out, roster, ...adjustments].flatMap((file) =>
    file !== undefined && existsSync(file) ? [realpathSync(file)] : [],
  );
  if (own.includes(root) || isOutputFolder(root)) {
    throw new UsageError(
      `${path} cannot hold both the submissions and the results. Give --out a folder of its own.`,
    );
  }
  // Only at the top: deeper down, a student could hand in something that looks like our output.
  const isOutput = (file: string): boolean => resolve(file, "..") === root && isOutputFolder(file);
  return openFolderArchive(
    root,
    (file, entry) => own.includes(file) || (entry.isDirectory() && isOutput(file)),
  );
}
