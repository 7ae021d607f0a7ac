// The files of a course's tests, as they lie on disk.
import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, parse, posix, relative, resolve, sep } from "node:path";
import { decodeText } from "../../suite/decode-text.ts";
import type { Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";

const MAX_SOURCE_BYTES = 5_000_000;
const MAX_FILES = 20_000;
const PASSED_OVER = /^(\..*|__pycache__|__MACOSX|node_modules|site-packages|venv)$/;

/** What was named on the command line, and what lies around it. Its paths are from `top`, with slashes. */
export class Course {
  /** The files that were named, or that lie in the folder that was. */
  readonly paths: string[] = [];
  readonly top: string;
  readonly isOneFile: boolean;
  readonly #given: string;
  readonly #folder: string;
  readonly #report: Report;
  readonly #texts = new Map<string, Promise<string | undefined>>();

  private constructor(given: string, isOneFile: boolean, report: Report) {
    this.#given = given;
    this.#folder = resolve(isOneFile ? dirname(given) : given);
    this.#report = report;
    this.isOneFile = isOneFile;
    this.top = topOf(this.#folder);
  }

  /** One file comes with those of the same name, such as its expected output. */
  static async open(given: string, report: Report): Promise<Course> {
    if (!existsSync(given)) throw new UsageError(`There is no file or folder ${given}.`);
    const course = new Course(given, !(await stat(given)).isDirectory(), report);
    if (!course.isOneFile) course.paths.push(...(await course.filesUnder(course.#pathOf(course.#folder))));
    else {
      const partners = (await readdir(course.#folder)).filter(
        (name) => parse(name).name === parse(given).name && /\.(py|stdin|out)$/i.test(name),
      );
      for (const name of new Set([basename(given), ...partners]))
        course.paths.push(course.#pathOf(join(course.#folder, name)));
    }
    return course;
  }

  /** The files and folders directly in a folder, if there is such a folder, but for caches and environments. */
  async entriesOf(folder: string): Promise<{ path: string; isFolder: boolean }[]> {
    const entries = await readdir(join(this.top, folder), { withFileTypes: true }).catch(() => []);
    return entries
      .map((entry) => ({ path: posix.join(folder, entry.name), isFolder: entry.isDirectory() }))
      .filter(
        ({ path }) => !PASSED_OVER.test(basename(path)) && !existsSync(join(this.top, path, "pyvenv.cfg")),
      )
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** The files in a folder, at any depth. */
  async filesUnder(folder: string, found: string[] = []): Promise<string[]> {
    for (const { path, isFolder } of await this.entriesOf(folder)) {
      if (isFolder) await this.filesUnder(path, found);
      else found.push(path);
      if (found.length > MAX_FILES)
        throw new UsageError(`${this.#given} holds over 20,000 files. Name the folder that has the tests.`);
    }
    return found;
  }

  #pathOf = (file: string): string => relative(this.top, file).split(sep).join("/");

  /** A path as messages give it. */
  shown(path: string): string {
    const file = join(this.top, path);
    return isAbsolute(this.#given) ? file : relative(".", file);
  }

  /** A path from the folder that was named, without its ending. */
  stemOf(path: string): string {
    const { dir, name } = parse(relative(this.#folder, join(this.top, path)));
    return [...dir.split(sep), name].filter((part) => part && part !== "..").join("/");
  }

  /** A file's text, or nothing if there is no such file. One that cannot be read is reported, once. */
  read = (path: string): Promise<string | undefined> => {
    if (!this.#texts.has(path)) {
      const decoded = (bytes?: Uint8Array) => bytes && decodeText(this.shown(path), bytes, this.#report);
      this.#texts.set(path, this.bytesOf(path).then(decoded));
    }
    return this.#texts.get(path) as Promise<string | undefined>;
  };

  /** The same, as it was saved. */
  async bytesOf(path: string): Promise<Uint8Array | undefined> {
    const file = this.shown(path);
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) return undefined;
    if (found.size <= MAX_SOURCE_BYTES) return readFile(file);
    const message = "Not imported: this file is larger than the limit of 5 MB.";
    return void this.#report({ at: { file, line: 1, column: 1 }, message, fix: "Split it." });
  }
}

/** Tests import from the folder above their own `tests` folder or package, and find a conftest.py up to there. */
function topOf(folder: string): string {
  const line = [folder, dirname(folder), dirname(dirname(folder))];
  const outermost = line.findLast(
    (one) => /^tests?$/i.test(basename(one)) || existsSync(join(one, "__init__.py")),
  );
  return outermost === undefined ? folder : dirname(outermost);
}
