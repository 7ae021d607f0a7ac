import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The file that lists what we wrote in an output folder. */
export const JOURNAL = ".written";

const HASH_LENGTH = 16;

const shortHash = (content: Uint8Array): string =>
  createHash("sha256").update(content).digest("hex").slice(0, HASH_LENGTH);

/**
 * Tells our own files from those that a person changed. Each gets its line before it is put in place,
 * so that after a kill both its old content and its new one count as ours.
 */
export class Journal {
  readonly #file: string;
  /** By path, the latest last. */
  readonly #hashes = new Map<string, string[]>();

  constructor(root: string) {
    this.#file = join(root, JOURNAL);
    for (const line of existsSync(this.#file) ? readFileSync(this.#file, "utf8").split(/\r?\n/) : []) {
      if (line[HASH_LENGTH] === " ") this.#remember(line.slice(HASH_LENGTH + 1), line.slice(0, HASH_LENGTH));
    }
  }

  /** Whether we wrote a file at this path. */
  has(path: string): boolean {
    return this.#hashes.has(path);
  }

  /** Whether this is what we wrote there. */
  isOurs(path: string, content: Uint8Array): boolean {
    return this.#hashes.get(path)?.includes(shortHash(content)) ?? false;
  }

  add(path: string, content: Uint8Array): void {
    const hash = shortHash(content);
    if (this.#hashes.get(path)?.at(-1) === hash) return;
    appendFileSync(this.#file, `\n${hash} ${path}`);
    this.#remember(path, hash);
  }

  forget(path: string): void {
    this.#hashes.delete(path);
  }

  /** The journal with only the latest line for each file. */
  compacted(): string {
    return [...this.#hashes].map(([path, hashes]) => `${hashes.at(-1)} ${path}`).join("\n");
  }

  #remember(path: string, hash: string): void {
    this.#hashes.set(path, [...(this.#hashes.get(path) ?? []), hash]);
  }
}
