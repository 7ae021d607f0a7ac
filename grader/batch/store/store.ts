// What the output folder keeps beside the sheets: each set of files that was handed in, and what the cases gave for it.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_SEED } from "../../engine/context.ts";
import type { WorkOptions } from "../../library/grade-work.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, hashOf } from "../../support/files.ts";
import { buildId } from "../grading/reuse.ts";
import { shapeOf } from "../grading/same-work.ts";
import type { Course } from "../plan/course.ts";
import type { FoundAttempt } from "../records/hand-in.ts";
import { readIn, readJson, removeFile, replaceFile } from "./disk.ts";
import { idOf, idOfFiles } from "./ids.ts";
import { STORE } from "./manifest.ts";

/** One run of the cases on a set of files. */
export interface Run extends Pick<WorkOptions, "waive" | "mends"> {
  submission: Submission;
  /** About what it will give, for those who cannot wait. */
  estimate?: Result;
}

/** What a run gave, under a hash of all that it depends on. */
export interface Outcome {
  key: string;
  result: Result;
}

/** A grade needs a run that is not stored. Whoever asked for the grade makes that run, and asks again. */
export class NotRun extends Error {
  readonly run: Run;

  constructor(run: Run) {
    super("A result is missing from the output folder. Run shipshape grade again.");
    this.run = run;
  }
}

/** A failure that is no fault of the student's. */
export class GraderFault extends Error {}

/** Runs a submission's code. It rejects with a GraderFault if the grader fails on that submission alone. */
export type Grader = (submission: Submission, options: WorkOptions) => Promise<Result>;

interface StoredCode {
  files: [path: string, base64: string][];
  /** What `shape` was worked out with. */
  by: string;
  shape?: string;
}

/** Files and results are named by a hash, and never change, so any program may add one without the lock. */
export class Store {
  readonly course: Course;
  readonly #root: string;
  /** A hash of what every result depends on. */
  readonly #basis: string;
  /** The runs under way, by their keys. */
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #used = new Set<string>();
  /** Never stored, so that the next run tries again. */
  readonly #faults = new Map<string, GraderFault>();

  constructor(out: string, course: Course) {
    const { seed = DEFAULT_SEED, whitespace, python, isolation = "auto" } = course.settings;
    this.#root = join(out, STORE);
    this.course = course;
    this.#basis = idOf(
      JSON.stringify([buildId(), course.assignment.fingerprint, seed, whitespace, python, isolation]),
    );
  }

  /** What was put under a name, unless it is absent or damaged. */
  get<Value>(name: string): Value | undefined {
    return readJson(this.#root, `${name}.json`);
  }

  put(name: string, value: unknown): Promise<void> {
    return this.#write(`${name}.json`, JSON.stringify(value));
  }

  /** Removes a folder of it, or a name with its extension. */
  drop(path: string): void {
    removeFile(join(this.#root, path));
  }

  /** Keeps a submission's files, and gives what an attempt says of them. */
  async putCode(
    submission: Pick<Submission, "files" | "language" | "modules" | "missing">,
  ): Promise<Pick<FoundAttempt, "code" | "found" | "shape">> {
    const { language, modules, missing } = submission;
    const [code, by] = [idOfFiles(submission.files), idOf(this.#basis + this.course.starter.join())];
    const files = [...submission.files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
    const stored = this.get<StoredCode>(`code/${code}`);
    const isKept = stored?.by === by && `${stored.files}` === `${files}`;
    const shape = isKept ? stored.shape : shapeOf(submission, this.course.starter);
    if (!isKept) await this.put(`code/${code}`, { files, by, shape });
    return { code, found: { language, modules, missing }, shape };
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

  /** For what must be there. */
  lost(): never {
    throw new UsageError(`A file in ${this.#root} is damaged or lost. Run shipshape grade again.`);
  }

  /** Throws NotRun until the cases have run, unless an estimate will do, and GraderFault if the grader failed on them. */
  outcomeOf(run: Run, mayEstimate = false): Outcome {
    const key = this.#keyOf(run);
    const result = this.get<Result>(`results/${key}`) ?? (mayEstimate && run.estimate);
    if (!result) throw this.#faults.get(key) ?? new NotRun(run);
    this.#used.add(key);
    return { key, result };
  }

  /** Runs the cases and keeps the result. Students with the same files share one run. */
  async run(run: Run, grader: Grader): Promise<void> {
    const { submission, waive, mends } = run;
    const { seed = DEFAULT_SEED, whitespace } = this.course.settings;
    const key = this.#keyOf(run);
    const running =
      this.#running.get(key) ??
      grader(submission, { seed, whitespace, waive, mends }).then(
        (result) => this.put(`results/${key}`, result),
        (error) => (error instanceof GraderFault ? this.#faults.set(key, error) : Promise.reject(error)),
      );
    this.#running.set(key, running);
    await running.finally(() => this.#running.delete(key));
  }

  /** Removes the results that no grade has asked for. */
  prune(): void {
    const folder = join(this.#root, "results");
    for (const name of existsSync(folder) ? readdirSync(folder) : [])
      if (!this.#used.has(name.replace(/\.json$/, ""))) this.drop(`results/${name}`);
  }

  #keyOf({ submission: { language, modules, missing, files, isEdited }, waive, mends }: Run): string {
    return hashOf(
      JSON.stringify([this.#basis, language, modules, missing, idOfFiles(files), isEdited, waive, mends]),
    );
  }

  #write(path: string, content: string | Uint8Array): Promise<void> {
    return replaceFile(join(this.#root, path), content, join(this.#root, `${path}.${process.pid}`));
  }
}

const isId = (text: string): boolean => /^[\da-f]+$/.test(text);
