import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { isIgnoredName } from "../../intake/ignored.ts";
import { jsonText } from "../../reports/json.ts";
import { UsageError } from "../../support/errors.ts";
import type { StoredGrade } from "../records/record.ts";
import { claimWorkFolder } from "./lock.ts";
import { FOLDER_FORMAT, type FolderManifest, MANIFEST, readFolderManifest } from "./manifest.ts";

const WORK = ".running";

/** The paths of one student's files in the output folder. */
export const studentPaths = (fileName: string): Record<"result" | "feedback" | "staff", string> => ({
  result: `results/${fileName}.json`,
  feedback: `feedback/${fileName}.html`,
  staff: `staff/${fileName}.html`,
});

/** The folder that `grade` writes. Each file appears whole or not at all, and no grade is replaced without a copy. */
export class OutputFolder {
  /** As the last run that finished left it. */
  readonly manifest: FolderManifest;
  /** Where this run keeps the grades that it replaces. */
  readonly history: string;
  /** Gives the folder up. */
  readonly close: () => void;
  readonly #root: string;

  /** Opens a folder that is new, empty or ours for this assignment, and refuses any other. */
  constructor(root: string, assignment: string) {
    const earlier = checkedManifest(root, assignment);
    this.#root = root;
    this.close = claimWorkFolder(join(root, WORK));
    this.manifest = earlier ?? { format: FOLDER_FORMAT, assignment, edition: 0, grades: [] };
    this.history = `history/${String(this.manifest.edition).padStart(3, "0")}`;
    if (!earlier) this.write(MANIFEST, jsonText(this.manifest));
    for (const path of Object.values(studentPaths("any")))
      mkdirSync(dirname(join(root, path)), { recursive: true });
  }

  /** A file's text, if it is there. */
  read(path: string): string | undefined {
    const file = join(this.#root, path);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  /** Writes a file, unless it already has this text. With `keep`, what it had goes to the history. */
  write(path: string, text: string, { keep = false } = {}): void {
    const earlier = this.read(path);
    if (earlier === text) return;
    if (keep && earlier !== undefined) this.#keep(path);
    this.#replace(path, text);
  }

  /** Moves to the history the results of those who are not among `fileNames`, and removes their pages. */
  retireAllBut(fileNames: ReadonlySet<string>): void {
    for (const name of readdirSync(join(this.#root, "results"))) {
      const fileName = name.slice(0, -".json".length);
      if (!name.endsWith(".json") || fileNames.has(fileName)) continue;
      const { result, feedback, staff } = studentPaths(fileName);
      this.#keep(result);
      for (const path of [feedback, staff, result]) rmSync(join(this.#root, path), { force: true });
    }
    // A kill can come between a student's pages and their result.
    for (const folder of ["feedback", "staff"]) {
      for (const name of readdirSync(join(this.#root, folder))) {
        if (!name.endsWith(".html") || fileNames.has(name.slice(0, -".html".length))) continue;
        this.#keep(`${folder}/${name}`);
        rmSync(join(this.#root, folder, name));
      }
    }
  }

  /** Whether this run, or an interrupted one before it, has replaced any grades. */
  hasHistory(): boolean {
    return existsSync(join(this.#root, this.history));
  }

  /** Records that a run has finished. The next one compares its grades with these. */
  finish(grades: StoredGrade[]): void {
    const edition = this.manifest.edition + (this.manifest.edition === 0 || this.hasHistory() ? 1 : 0);
    this.write(MANIFEST, jsonText({ ...this.manifest, edition, grades }));
  }

  /** The first copy stands: after an interrupted run, it is the one that goes with the earlier grades.csv. */
  #keep(path: string): void {
    const copy = `${this.history}/${path}`;
    if (existsSync(join(this.#root, copy))) return;
    mkdirSync(dirname(join(this.#root, copy)), { recursive: true });
    this.#replace(copy, readFileSync(join(this.#root, path)));
  }

  #replace(path: string, content: string | Uint8Array): void {
    const partial = join(this.#root, WORK, "partial");
    writeFileSync(partial, content);
    try {
      renameSync(partial, join(this.#root, path));
    } catch (error) {
      if (!["EPERM", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      throw new UsageError(
        `Cannot replace ${join(this.#root, path)}. Close any program that has it open, and run the command again.`,
      );
    }
  }
}

function checkedManifest(root: string, assignment: string): FolderManifest | undefined {
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const refuse = (problem: string): never => {
    throw new UsageError(`${root} ${problem}. Give --out a new or empty folder.`);
  };
  if (!stats.isDirectory()) refuse("is a file");
  const manifest = readFolderManifest(root);
  if (!manifest) {
    if (existsSync(join(root, MANIFEST))) refuse(`has a damaged ${MANIFEST}`);
    if (!readdirSync(root).every(isIgnoredName)) refuse("holds files that shipshape grade did not write");
    return undefined;
  }
  if (manifest.format > FOLDER_FORMAT) refuse("was written by a newer version of Shipshape");
  if (manifest.assignment !== assignment)
    refuse(`holds the grades of ${manifest.assignment}, not ${assignment}`);
  return manifest;
}
