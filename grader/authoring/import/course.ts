// The files of a course's tests, as they lie on disk.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, parse, posix, relative, resolve, sep } from "node:path";
import type { Location } from "../../model/assignment.ts";
import { decodeText } from "../../suite/decode-text.ts";
import type { Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { toText } from "../../support/files.ts";
import { type PythonFile, pythonFile } from "./python-file.ts";

const MAX_SOURCE_BYTES = 5_000_000;
const MAX_FILES = 20_000;
const PASSED_OVER = /^(\..*|__pycache__|__MACOSX|node_modules|site-packages|venv)$/;

/** What was named on the command line, and what lies around it. Its paths are from `top`, with slashes. */
export class Course {
  /** The files in the folder that was named. One file comes with those of the same name, such as its output. */
  readonly paths: string[];
  readonly top: string;
  readonly isOneFile: boolean;
  readonly #given: string;
  readonly #folder: string;
  readonly #report: Report;
  readonly #python = new Map<string, PythonFile | undefined>();

  constructor(given: string, report: Report) {
    if (!existsSync(given)) throw new UsageError(`There is no file or folder ${given}.`);
    this.isOneFile = !statSync(given).isDirectory();
    this.#given = given;
    this.#folder = resolve(this.isOneFile ? dirname(given) : given);
    this.#report = report;
    this.top = topOf(this.#folder);
    const folder = relative(this.top, this.#folder).replaceAll(sep, "/");
    const isPartner = (path: string): boolean =>
      parse(path).name === parse(given).name && /\.(py|stdin|out)$/i.test(path);
    this.paths = this.isOneFile
      ? [...new Set([posix.join(folder, basename(given)), ...this.entriesOf(folder).filter(isPartner)])]
      : this.filesUnder(folder);
  }

  /** The files directly in a folder, and its folders with a slash at the end, but for caches and environments. */
  entriesOf(folder: string): string[] {
    const whole = join(this.top, folder);
    return (existsSync(whole) ? readdirSync(whole, { withFileTypes: true }) : [])
      .filter(({ name }) => !PASSED_OVER.test(name) && !existsSync(join(whole, name, "pyvenv.cfg")))
      .map((entry) => posix.join(folder, entry.name, entry.isDirectory() ? "/" : ""))
      .sort();
  }

  /** The files in a folder, at any depth. */
  filesUnder(folder: string, found: string[] = []): string[] {
    for (const path of this.entriesOf(folder)) {
      if (path.endsWith("/")) this.filesUnder(path, found);
      else if (found.push(path) > MAX_FILES)
        throw new UsageError(`${this.#given} holds over 20,000 files. Name the folder that has the tests.`);
    }
    return found;
  }

  /** A path as messages give it. */
  shown(path: string): string {
    const file = join(this.top, path);
    return isAbsolute(this.#given) ? file : relative(".", file);
  }

  /** A place in a file, for a message. */
  at = (path: string, line = 1): Location => ({ file: this.shown(path), line, column: 1 });

  /** A path from the folder that was named, without its ending. */
  stemOf(path: string): string {
    const { dir, name } = parse(relative(this.#folder, join(this.top, path)));
    return [...dir.split(sep), name].filter((part) => part && part !== "..").join("/");
  }

  /** A file as it was saved, or nothing if there is no such file. */
  bytesOf(path: string): Uint8Array | undefined {
    const file = join(this.top, path);
    if (!existsSync(file) || !statSync(file).isFile()) return undefined;
    if (statSync(file).size <= MAX_SOURCE_BYTES) return readFileSync(file);
    const message = "Not imported: this file is larger than the limit of 5 MB.";
    return void this.#report({ at: this.at(path), message, fix: "Split it." });
  }

  /** A file's text. One in an encoding that we cannot be sure of is reported. */
  read(path: string): string | undefined {
    const bytes = this.bytesOf(path);
    return bytes && decodeText(this.shown(path), bytes, this.#report);
  }

  /** Those of some Python files that exist. Each may declare an encoding of its own, which is left to Python. */
  python(paths: readonly string[]): PythonFile[] {
    for (const path of paths.filter((one) => !this.#python.has(one))) {
      const bytes = this.bytesOf(path);
      this.#python.set(
        path,
        bytes && pythonFile({ path, text: decodeText(path, bytes, () => {}) ?? toText(bytes) }),
      );
    }
    return paths.flatMap((path) => this.#python.get(path) ?? []);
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
