// What the output folder keeps beside the sheets: each set of files that was handed in, and what the cases gave for it.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_SEED } from "../../engine/context.ts";
import type { WorkOptions } from "../../library/grade-work.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, hashOf } from "../../support/files.ts";
import { parsedJson } from "../../support/json.ts";
import { buildId } from "../grading/reuse.ts";
import { shapeOf } from "../grading/shape.ts";
import { GraderFault, NotRun, type Outcome, type Run, type Stored } from "../grading/stored.ts";
import type { Course } from "../plan/plan.ts";
import { readIn, removeFile, replaceFile } from "./disk.ts";
import { idOf, idOfFiles } from "./ids.ts";
import { STORE } from "./manifest.ts";

/** Runs a submission's code. It rejects with a GraderFault if the grader fails on that submission alone. */
export type Grader = (submission: Submission, options: WorkOptions) => Promise<Result>;

interface StoredCode {
  files: [path: string, base64: string][];
  /** What `shape` was worked out with. */
  by: string;
  shape?: string;
}

/** Files and results are named by a hash, and never change, so any program may add one without the lock. */
export class Store implements Stored {
  readonly #root: string;
  readonly #course: Course;
  /** A hash of what every result depends on. */
  readonly #basis: string;
  /** The runs under way, by their keys. */
  readonly #running = new Map<string, Promise<void>>();
  readonly #used = new Set<string>();
  /** Never stored, so that the next run tries again. */
  readonly #faults = new Map<string, GraderFault>();

  constructor(out: string, course: Course) {
    const { seed = DEFAULT_SEED, whitespace, python, isolation = "auto" } = course.settings;
    this.#root = join(out, STORE);
    this.#course = course;
    this.#basis = idOf(
      JSON.stringify([buildId(), course.assignment.fingerprint, seed, whitespace, python, isolation]),
    );
  }

  /** What was put under a name, unless it is absent or damaged. */
  get<Value>(name: string): Value | undefined {
    return parsedJson(readIn(this.#root, `${name}.json`)?.toString() ?? "") as Value | undefined;
  }

  put(name: string, value: unknown): Promise<void> {
    return this.#write(`${name}.json`, JSON.stringify(value));
  }

  /** Removes a folder of it, or a name with its extension. */
  drop(path: string): void {
    removeFile(join(this.#root, path));
  }

  /** Keeps a submission's files, and gives their id and their shape. */
  async putCode(submission: Pick<Submission, "files" | "language">): Promise<{ id: string; shape?: string }> {
    const id = idOfFiles(submission.files);
    const [stored, by] = [
      this.get<StoredCode>(`code/${id}`),
      idOf(this.#basis + this.#course.starter.join()),
    ];
    const files = [...submission.files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
    if (stored?.by === by && `${stored.files}` === `${files}`) return { id, shape: stored.shape };
    const shape = shapeOf(submission, this.#course.starter);
    await this.put(`code/${id}`, { files, by, shape });
    return { id, shape };
  }

  async putDocument(bytes: Uint8Array): Promise<string> {
    const id = idOf(bytes);
    if (!this.findDocument(id)?.equals(bytes)) await this.#write(`documents/${id}`, bytes);
    return id;
  }

  /** The files with an id, which may come from a sheet. */
  findCode(id: string): Files | undefined {
    const stored = isId(id) ? this.get<StoredCode>(`code/${id}`) : undefined;
    const files = new Map(stored?.files?.map(([path, text]) => [path, Buffer.from(text, "base64")]));
    return idOfFiles(files) === id ? files : undefined;
  }

  findDocument(id: string): Buffer | undefined {
    return isId(id) ? readIn(this.#root, `documents/${id}`) : undefined;
  }

  code(id: string): Files {
    return this.findCode(id) ?? this.#lost();
  }

  document(id: string): Uint8Array {
    return this.findDocument(id) ?? this.#lost();
  }

  has(run: Run): boolean {
    return existsSync(join(this.#root, `results/${this.#keyOf(run)}.json`));
  }

  outcomeOf(run: Run): Outcome {
    const key = this.#keyOf(run);
    const result = this.get<Result>(`results/${key}`);
    if (!result) throw this.#faults.get(key) ?? new NotRun(run);
    this.#used.add(`${key}.json`);
    return { key, result };
  }

  /** Runs the cases and keeps the result. Students with the same files share one run. */
  async run(run: Run, grader: Grader): Promise<void> {
    const { submission, waive, mends } = run;
    const { seed = DEFAULT_SEED, whitespace } = this.#course.settings;
    const key = this.#keyOf(run);
    const running =
      this.#running.get(key) ??
      grader(submission, { seed, whitespace, waive, mends }).then(
        (result) => this.put(`results/${key}`, result),
        (error) => {
          if (!(error instanceof GraderFault)) throw error;
          this.#faults.set(key, error);
        },
      );
    this.#running.set(key, running);
    await running.finally(() => this.#running.delete(key));
  }

  /** Removes the results that no grade has asked for. */
  prune(): void {
    const folder = join(this.#root, "results");
    for (const name of existsSync(folder) ? readdirSync(folder) : [])
      if (!this.#used.has(name)) this.drop(`results/${name}`);
  }

  #keyOf({ submission: { language, modules, missing, files, isEdited }, waive, mends }: Run): string {
    return hashOf(
      JSON.stringify([this.#basis, language, modules, missing, idOfFiles(files), isEdited, waive, mends]),
    );
  }

  #write(path: string, content: string | Uint8Array): Promise<void> {
    return replaceFile(join(this.#root, path), content, join(this.#root, `${path}.${process.pid}`));
  }

  #lost(): never {
    throw new UsageError(`A file in ${this.#root} is damaged or lost. Run shipshape grade again.`);
  }
}

const isId = (text: string): boolean => /^[\da-f]+$/.test(text);
