import { existsSync } from "node:fs";
import { chmod, mkdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { UsageError } from "../support/errors.ts";
import type { Files } from "../support/files.ts";
import { renamePatiently } from "../support/rename.ts";
import { shownPath } from "./folder.ts";

/** Writes files that do not exist yet. If any of them does, it writes none. */
export async function writeNewFiles(folder: string, files: Files): Promise<void> {
  const taken = [...files.keys()].map((file) => resolve(folder, file)).find(existsSync);
  if (taken)
    throw new UsageError(
      `${shownPath(taken)} already exists, so nothing was written. Move it, or choose another place.`,
    );
  for (const [file, bytes] of files) {
    const path = resolve(folder, file);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes, { flag: "wx" });
  }
}

/** Replaces what a file held, in one step, so that an interruption leaves the old or the new. Links and modes stay. */
export async function replaceFile(path: string, held: Uint8Array, bytes: Uint8Array): Promise<void> {
  const target = await realpath(path);
  if (!(await readFile(target)).equals(held)) {
    throw new UsageError(
      `${shownPath(path)} changed while the command ran, so it was left alone. Run the command again.`,
    );
  }
  const draft = join(dirname(target), `.${basename(target)}.${process.pid}`);
  try {
    await writeFile(draft, bytes);
    await chmod(draft, (await stat(target)).mode);
    await renamePatiently(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
