import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { jsonText } from "../../reports/json.ts";
import { UsageError } from "../../support/errors.ts";
import type { ClassOptions } from "../plan/options.ts";
import { readIn, removeEmpty, removeFile, replaceFile, writeError } from "./disk.ts";
import { idOf } from "./ids.ts";
import { earlierManifest, type FolderManifest, MANIFEST, OLD_HASHES } from "./manifest.ts";

const PARTIAL = ".running";

/**
 * The rendered files of an output folder, while one program holds its lock. Each appears whole or not at all,
 * and neither a grade nor anything that a person wrote is replaced without a copy in the history.
 */
export class OutputFolder {
  readonly root: string;
  /** Its grades are those of the last run that finished. In a new folder, its `assignment` is empty. */
  readonly manifest: FolderManifest;
  readonly isRebuilt: boolean;
  /** Where this run keeps what it replaces. */
  readonly history: string;
  /** The files that were not as we wrote them, each with its copy in the history. */
  readonly #edited = new Map<string, string>();
  readonly #lock: Lock;
  readonly #signal?: AbortSignal;
  #isSaved = true;
  #partials = 0;

  /** Waits for a folder that is new, empty or ours, and refuses any other. */
  static async claim(root: string, waiting: Waiting = {}): Promise<OutputFolder> {
    // Only a folder without a manifest can be somebody else's, and it must not even get a lock.
    if (!existsSync(join(root, MANIFEST))) earlierManifest(root);
    let lock: Lock | undefined;
    try {
      mkdirSync(root, { recursive: true });
      lock = await lockFolder(root, waiting);
      return new OutputFolder(root, lock, waiting.signal);
    } catch (error) {
      await lock?.release();
      throw writeError(root, error);
    }
  }

  private constructor(root: string, lock: Lock, signal?: AbortSignal) {
    const { manifest, isRebuilt = false } = earlierManifest(root);
    this.root = root;
    this.manifest = manifest;
    this.isRebuilt = isRebuilt;
    this.history = `history/${String(this.manifest.edition).padStart(3, "0")}`;
    this.#lock = lock;
    this.#signal = signal;
  }

  /** Gives the folder up. A hash that a kill or a full disk loses costs only a needless copy in the history. */
  async close(): Promise<void> {
    if (!this.#isSaved) await this.save().catch(() => {});
    if (!this.#lock.lost.aborted) removeFile(join(this.root, PARTIAL));
    await this.#lock.release();
  }

  /** Writes the manifest, with these changes. */
  async save(changes?: Partial<FolderManifest>): Promise<void> {
    await this.put(MANIFEST, jsonText(Object.assign(this.manifest, changes)));
    removeFile(join(this.root, OLD_HASHES));
    this.#isSaved = true;
  }

  has(path: string): boolean {
    return existsSync(join(this.root, path));
  }

  /** Whether this is what we last wrote at a path. */
  isOurs(path: string, content: string | Uint8Array): boolean {
    return this.manifest.written[path] === idOf(content);
  }

  /** Writes a file, unless it already has this content. With `keep`, what it had goes to the history. */
  async write(path: string, content: string | Uint8Array, { keep = false } = {}): Promise<void> {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const earlier = readIn(this.root, path);
    if (!earlier?.equals(bytes)) {
      if (earlier) await this.#preserve(path, earlier, keep);
      await this.put(path, bytes);
    }
    this.manifest.written[path] = idOf(bytes);
    this.#isSaved = false;
  }

  /** Writes a file of which no copy is ever kept. */
  async put(path: string, content: string | Uint8Array): Promise<void> {
    this.#lock.lost.throwIfAborted();
    const partial = join(this.root, PARTIAL, `${this.#partials++}`);
    await replaceFile(join(this.root, path), content, partial, this.#signal);
  }

  /** Removes a file, if it is there. With `keep`, it goes to the history. */
  async remove(path: string, { keep = false } = {}): Promise<void> {
    const earlier = readIn(this.root, path);
    if (!earlier) return;
    await this.#preserve(path, earlier, keep);
    removeFile(join(this.root, path));
    delete this.manifest.written[path];
    this.#isSaved = false;
    // The lock is renewed only between turns of the event loop.
    await setImmediate();
  }

  /** Removes the files in a folder that `isStale` picks, and then the folders that are empty. */
  async sweep(folder: string, isStale: (path: string) => boolean, { keep = false } = {}): Promise<void> {
    const stale = this.#pathsIn(folder).filter(isStale);
    for (const path of stale) await this.remove(path, { keep });
    if (stale.length > 0) removeEmpty(join(this.root, folder));
  }

  /** Drops from the history what was put back as it was. Gives whether this edition has replaced anything. */
  async tidyHistory(): Promise<boolean> {
    for (const copy of this.#pathsIn(this.history)) {
      const now = readIn(this.root, copy.slice(this.history.length + 1));
      if (copy === `${this.history}/changes.csv` || (now && readIn(this.root, copy)?.equals(now)))
        removeFile(join(this.root, copy));
      await setImmediate();
    }
    removeEmpty(join(this.root, "history"));
    return this.has(this.history);
  }

  /** The files that a person had changed, and that went to the history. */
  get edited(): string[] {
    return [...this.#edited].flatMap(([path, copy]) => (this.has(copy) ? path : []));
  }

  #pathsIn(folder: string): string[] {
    const top = join(this.root, folder);
    if (!statSync(top, { throwIfNoEntry: false })?.isDirectory()) return [];
    return readdirSync(top, { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? this.#pathsIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`,
    );
  }

  /** Of our own files the first copy stands, since it goes with the grades of the last run that finished. */
  async #preserve(path: string, content: Buffer, keep: boolean): Promise<void> {
    const isOurs = this.isOurs(path, content);
    if (isOurs && !keep) return;
    let copy = `${this.history}/${path}`;
    for (let count = 2; this.has(copy); count++) {
      if (isOurs || readIn(this.root, copy)?.equals(content)) return;
      copy = `${this.history}/${path.replace(/(?:\.\w+)?$/, ` (${count})$&`)}`;
    }
    await this.put(copy, content);
    if (!isOurs && this.manifest.written[path]) this.#edited.set(path, copy);
  }
}

/** The folder that stands in an output folder while a program writes there. */
export const LOCK = ".lock";

/** A lock that its holder has not renewed for this many milliseconds is a killed run's. */
const STALE_AFTER = 6000;

type Waiting = Pick<ClassOptions, "signal" | "onWait">;

/** A folder that is this program's alone. `lost` aborts if it was taken over meanwhile, as after a computer's sleep. */
export interface Lock {
  lost: AbortSignal;
  release(): Promise<void>;
}

/** Waits until no other program writes to a folder. */
export async function lockFolder(folder: string, { signal, onWait }: Waiting = {}): Promise<Lock> {
  const loss = new AbortController();
  const onCompromised = (): void =>
    loss.abort(new UsageError(`Another run has taken over ${folder}. Run the command again.`));
  const options = { lockfilePath: join(folder, LOCK), stale: STALE_AFTER, update: 1000, onCompromised };
  for (let tries = 0; ; tries++) {
    try {
      const release = await lockfile.lock(folder, options);
      return { lost: loss.signal, release: () => release().catch(() => {}) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (tries === 0) onWait?.();
    await setTimeout(20, undefined, { signal });
  }
}
