import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { jsonText } from "../../reports/json.ts";
import { replaceFile, writeError } from "./disk.ts";
import { JOURNAL, Journal } from "./journal.ts";
import { type Lock, lockFolder, type Waiting } from "./lock.ts";
import { type FolderManifest, MANIFEST } from "./manifest.ts";

const WORK = ".running";

/** The paths of one student's files in the output folder. `code` is a folder. */
export const studentPaths = (fileName: string): Record<"result" | "feedback" | "staff" | "code", string> => ({
  result: `results/${fileName}.json`,
  feedback: `feedback/${fileName}.html`,
  staff: `staff/${fileName}.html`,
  code: `code/${fileName}`,
});

/** A file's content, if it is there. */
export function readIn(root: string, path: string): Buffer | undefined {
  const file = join(root, path);
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

/**
 * The folder that `grade` writes. Each file appears whole or not at all,
 * and neither a grade nor anything that a person wrote is replaced without a copy.
 */
export class OutputFolder {
  readonly root: string;
  /** What this run's grades are compared with. */
  readonly manifest: FolderManifest;
  /** Where this run keeps what it replaces. */
  readonly history: string;
  /** The files that were not as we wrote them, and went to the history. */
  readonly edited: string[] = [];
  readonly #lock: Lock;
  readonly #journal: Journal;
  readonly #signal?: AbortSignal;
  readonly #written = new Set<string>();
  #partials = 0;

  /** Claims a folder, which `earlierManifest` has found to be new, empty or ours. */
  static async claim(root: string, manifest: FolderManifest, waiting: Waiting = {}): Promise<OutputFolder> {
    try {
      mkdirSync(root, { recursive: true });
      return new OutputFolder(root, manifest, await lockFolder(root, waiting), waiting.signal);
    } catch (error) {
      throw writeError(root, error);
    }
  }

  private constructor(root: string, manifest: FolderManifest, lock: Lock, signal?: AbortSignal) {
    this.root = root;
    this.manifest = manifest;
    this.#lock = lock;
    this.#signal = signal;
    this.history = `history/${String(manifest.edition).padStart(3, "0")}`;
    this.#journal = new Journal(root);
  }

  /** Gives the folder up. */
  async close(): Promise<void> {
    if (!this.#lock.lost.aborted) this.#delete(WORK);
    await this.#lock.release();
  }

  /** A file's content, if it is there and as we wrote it. */
  read(path: string): Buffer | undefined {
    const content = readIn(this.root, path);
    return content && this.#journal.isOurs(path, content) ? content : undefined;
  }

  /** Writes a file, unless it already has this content. With `keep`, what it had goes to the history. */
  async write(path: string, content: string | Uint8Array, { keep = false } = {}): Promise<void> {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const earlier = readIn(this.root, path);
    const isSame = earlier?.equals(bytes);
    if (earlier && !isSame) await this.#preserve(path, earlier, keep);
    try {
      this.#journal.add(path, bytes);
    } catch (error) {
      throw writeError(join(this.root, path), error);
    }
    if (isSame) return;
    await this.put(path, bytes);
    this.#written.add(path);
  }

  /** Writes a file of which no copy is ever kept. */
  async put(path: string, content: string | Uint8Array): Promise<void> {
    const [file, partial] = [join(this.root, path), join(this.root, WORK, `partial-${this.#partials++}`)];
    this.#lock.lost.throwIfAborted();
    mkdirSync(join(this.root, WORK), { recursive: true });
    await replaceFile(file, content, partial, this.#signal).catch((error) => {
      throw writeError(file, error);
    });
  }

  /** Removes a file, if it is there. With `keep`, it goes to the history. */
  async remove(path: string, { keep = false } = {}): Promise<void> {
    const earlier = readIn(this.root, path);
    if (!earlier) return;
    await this.#preserve(path, earlier, keep);
    this.#delete(path);
    this.#journal.forget(path);
  }

  /** Moves to the history the files that we wrote in a folder, but for those `wanted`. */
  async prune(folder: string, wanted: ReadonlySet<string>): Promise<void> {
    for (const name of this.#namesIn(folder, true)) {
      const path = `${folder}/${name.replaceAll("\\", "/")}`;
      if (this.#journal.has(path) && !wanted.has(path)) await this.remove(path, { keep: true });
    }
  }

  /** Moves to the history the results and code of those who are not among `fileNames`, and removes their pages. */
  async retireAllBut(fileNames: ReadonlySet<string>): Promise<void> {
    for (const [folder, extension] of [
      ["results", ".json"],
      ["feedback", ".html"],
      ["staff", ".html"],
    ] as const) {
      for (const name of this.#namesIn(folder)) {
        if (name.endsWith(extension) && !fileNames.has(name.slice(0, -extension.length)))
          await this.remove(`${folder}/${name}`, { keep: folder === "results" });
      }
    }
    for (const name of this.#namesIn("code").filter((one) => !fileNames.has(one))) {
      const { code } = studentPaths(name);
      await this.prune(code, new Set());
      const isEmpty = ["", ...this.#namesIn(code, true)].every((path) =>
        statSync(join(this.root, code, path)).isDirectory(),
      );
      if (isEmpty) this.#delete(code);
    }
  }

  /** Whether this run, or an interrupted one before it, has replaced anything. */
  hasHistory(): boolean {
    return existsSync(join(this.root, this.history));
  }

  /** Records that a run has begun. The grades stay those of the last one that finished. */
  begin(): Promise<void> {
    return this.put(MANIFEST, jsonText({ ...this.manifest, finished: undefined }));
  }

  /** Records that a run has finished. The next one compares its grades with these. */
  async finish(outcome: Pick<FolderManifest, "grades" | "gone" | "finished">): Promise<void> {
    const edition = this.manifest.edition + (this.manifest.edition === 0 || this.hasHistory() ? 1 : 0);
    await this.put(JOURNAL, this.#journal.compacted());
    await this.put(MANIFEST, jsonText({ ...this.manifest, edition, ...outcome }));
  }

  #namesIn(folder: string, recursive = false): string[] {
    const path = join(this.root, folder);
    return statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(path, { recursive, encoding: "utf8" })
      : [];
  }

  #delete(path: string): void {
    try {
      rmSync(join(this.root, path), { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      throw writeError(join(this.root, path), error);
    }
  }

  /** Of our own files the first copy stands: after an interrupted run, it goes with the earlier grades.csv. */
  async #preserve(path: string, content: Buffer, keep: boolean): Promise<void> {
    const isOurs = this.#journal.isOurs(path, content);
    if (isOurs && (!keep || this.#written.has(path))) return;
    let copy = `${this.history}/${path}`;
    for (let count = 2; existsSync(join(this.root, copy)); count++) {
      if (isOurs) return;
      copy = `${this.history}/${path.replace(/(?:\.\w+)?$/, ` (${count})$&`)}`;
    }
    await this.put(copy, content);
    // A folder from before the journal tells nothing of who wrote its files.
    if (!isOurs && this.#journal.has(path)) this.edited.push(path);
  }
}
