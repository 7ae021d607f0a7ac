import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../../support/errors.ts";
import { parsedJson } from "../../support/json.ts";
import { renamePatiently } from "../../support/rename.ts";

const REASONS: Record<string, string> = {
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "your disk quota is used up. Free some space",
  EBUSY: "another program has it open. Close that",
  ENOTDIR: "part of that path is a file. Give --out another folder",
  EROFS: "the disk is read-only. Give --out another folder",
  // Node reports this, and not EROFS, when it makes nested folders on a read-only disk.
  ENOENT: "the disk is read-only, or no longer there. Give --out another folder",
  EACCES: "it is read-only, or not yours. Allow writing there or give --out another folder",
  EPERM: "it is read-only, or not yours. Allow writing there or give --out another folder",
};

/** A failure to write, as an error that names the path. */
export function writeError(path: string, error: unknown): unknown {
  if (!(error instanceof Error) || !("syscall" in error)) return error;
  const reason =
    REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? `${messageOf(error)}. Put that right`;
  return new UsageError(`Cannot write ${path}: ${reason}, and run the command again.`);
}

/** Writes `file` whole or not at all, by way of `partial` on the same disk. */
export async function replaceFile(
  file: string,
  content: string | Uint8Array,
  partial: string,
  signal?: AbortSignal,
): Promise<void> {
  try {
    for (const path of [partial, file]) mkdirSync(dirname(path), { recursive: true });
    writeFileSync(partial, content);
    await renamePatiently(partial, file, signal);
  } catch (error) {
    throw writeError(file, error);
  }
}

/** Removes a file or a folder, if it is there. */
export function removeFile(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    throw writeError(path, error);
  }
}

/** Removes the folders in a folder that hold no file, and the folder itself if it holds none. Gives whether it is gone. */
export function removeEmpty(folder: string): boolean {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return false;
  const entries = readdirSync(folder, { withFileTypes: true });
  const left = entries.filter((entry) => !entry.isDirectory() || !removeEmpty(join(folder, entry.name)));
  if (left.length === 0) rmdirSync(folder);
  return left.length === 0;
}

/** A file's content, if it is there. */
export function readIn(root: string, path: string): Buffer | undefined {
  const file = join(root, path);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

/** What a file of JSON holds, unless it is absent or damaged. */
export const readJson = <Value>(root: string, path: string): Value | undefined =>
  (parsedJson(readIn(root, path)?.toString() ?? "") ?? undefined) as Value | undefined;
