import { copyFileSync, existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, win32 } from "node:path";

let folder: string | undefined;

/** A path by which Node's permission model can allow a file. */
export function permissiblePath(path: string): string {
  // Permissions go by real paths, and a temporary folder on macOS is behind a link.
  const real = realpathSync(path);
  // They are never granted on a network drive, `\\server\share`.
  return real.startsWith("\\\\") ? localCopy(real) : real;
}

/** A copy of a file on this machine's own disk, which lasts as long as this process. */
function localCopy(path: string): string {
  if (!folder) {
    const made = realpathSync(mkdtempSync(join(tmpdir(), "shipshape-")));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    folder = made;
  }
  const copy = join(folder, win32.basename(path));
  if (!existsSync(copy)) copyFileSync(path, copy);
  return copy;
}
