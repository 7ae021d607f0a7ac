// Booting Python takes most of a short run, so its memory is kept in the user's own cache folder.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { SnapshotStore } from "../../host/child/child-backend.ts";

const MOST_SNAPSHOTS = 8;
const SHARED_RIGHTS = 0o022;

function cacheFolder(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || usual, "shipshape");
}

/** Whoever can write a snapshot can change grades, so the folder must be this user's alone. */
async function privateFolder(): Promise<string> {
  const folder = cacheFolder();
  // The current folder may be a student's.
  if (!isAbsolute(folder)) throw new Error(`${folder} is not a full path.`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = await stat(folder);
  if (process.getuid && (uid !== process.getuid() || mode & SHARED_RIGHTS))
    throw new Error(`Others can write to ${folder}.`);
  return folder;
}

/** The start of the names of the snapshots that exactly these programs would make on this Node. */
async function nameFor(programs: readonly string[]): Promise<string> {
  const hash = createHash("sha256").update(`${process.version} ${process.arch}`);
  for (const bytes of await Promise.all(programs.map((path) => readFile(path)))) hash.update(bytes);
  return `python-${hash.digest("hex").slice(0, 32)}`;
}

async function removeOldest(folder: string): Promise<void> {
  const paths = (await readdir(folder))
    .filter((name) => name.startsWith("python-"))
    .map((it) => join(folder, it));
  const dated = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of dated.sort((a, b) => b.time - a.time).slice(MOST_SNAPSHOTS)) await rm(path);
}

/** A store that never fails: without a snapshot, Python simply boots. */
export function snapshotCache(programs: () => readonly string[]): SnapshotStore {
  let place: Promise<[folder: string, name: string]> | undefined;

  async function locate(digest = "bare"): Promise<[folder: string, name: string]> {
    place ??= Promise.all([privateFolder(), nameFor(programs())]);
    const [folder, name] = await place;
    return [folder, `${name}-${digest.slice(0, 32)}.gz`];
  }

  async function read(digest?: string): Promise<Uint8Array> {
    const path = join(...(await locate(digest)));
    // One that is in use must not be the next to go.
    await utimes(path, new Date(), new Date()).catch(() => {});
    return readFile(path);
  }

  async function write(snapshot: Uint8Array, digest?: string): Promise<void> {
    const [folder, name] = await locate(digest);
    const draft = join(folder, `${name}.${randomUUID()}`);
    try {
      await writeFile(draft, snapshot);
      await rename(draft, join(folder, name));
    } finally {
      await rm(draft, { force: true });
    }
    await removeOldest(folder);
  }

  return {
    read: (digest) => read(digest).catch(() => undefined),
    write: (snapshot, digest) => write(snapshot, digest).catch(() => {}),
  };
}
