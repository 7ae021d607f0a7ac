// The files of a course's tests, as they lie on disk.
import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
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
    if (!course.isOneFile) await course.#list(course.#folder);
    else {
      const partners = (await readdir(course.#folder)).filter(
        (name) => parse(name).name === parse(given).name && /\.(py|stdin|out)$/i.test(name),
      );
      for (const name of new Set([basename(given), ...partners]))
        course.paths.push(course.#pathOf(join(course.#folder, name)));
    }
    return course;
  }

  async #list(folder: string): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (PASSED_OVER.test(entry.name)) continue;
      if (!entry.isDirectory()) this.paths.push(this.#pathOf(path));
      else if (!existsSync(join(path, "pyvenv.cfg"))) await this.#list(path);
      if (this.paths.length > MAX_FILES)
        throw new UsageError(`${this.#given} holds over 20,000 files. Name the folder that has the tests.`);
    }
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
    if (!this.#texts.has(path)) this.#texts.set(path, this.#readText(this.shown(path)));
    return this.#texts.get(path) as Promise<string | undefined>;
  };

  async #readText(file: string): Promise<string | undefined> {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) return undefined;
    if (found.size <= MAX_SOURCE_BYTES) return decodeText(file, await readFile(file), this.#report);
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
