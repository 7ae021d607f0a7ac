import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, UsageError } from "../../support/errors.ts";
import { renamePatiently } from "../../support/rename.ts";

const REASONS: Record<string, string> = {
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "your disk quota is used up. Free some space",
  ENOTDIR: "part of that path is a file. Give --out another folder",
  EROFS: "the disk is read-only. Give --out another folder",
  // Node reports this, and not EROFS, when it makes nested folders on a read-only disk.
  ENOENT: "the disk is read-only, or no longer there. Give --out another folder",
  EACCES: "it is read-only, or not yours. Allow writing there or give --out another folder",
  EPERM: "it is read-only, or not yours. Allow writing there or give --out another folder",
};

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";

/** A failure to write, as an error that names the path. */
export function writeError(path: string, error: unknown): unknown {
  if (!(error instanceof Error) || !("syscall" in error)) return error;
  const reason = REASONS[codeOf(error)] ?? `${messageOf(error)}. Put that right`;
  return new UsageError(`Cannot write ${path}: ${reason}, and run the command again.`);
}

/** Writes `file` whole or not at all, by way of `partial` on the same disk. */
export async function replaceFile(
  file: string,
  content: string | Uint8Array,
  partial: string,
  signal?: AbortSignal,
): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(partial, content);
  await renamePatiently(partial, file, signal);
}
