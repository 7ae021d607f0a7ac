import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import { toBytes, toText } from "../../support/files.ts";
import type { Course } from "./course.ts";
import { type PythonFile, pythonFile } from "./python-file.ts";

const { basename, join } = posix;

/** A file as it is to be copied. Python reads no UTF-16, which some editors save. */
export async function savedForPython(path: string, course: Course): Promise<Uint8Array | undefined> {
  const bytes = await course.bytesOf(path);
  return bytes?.includes(0) && path.endsWith(".py") ? toBytes((await course.read(path)) ?? "") : bytes;
}

/** Follows imports and strings to the files that they mean. */
export class Finder {
  readonly #course: Course;
  readonly #handedIn: ReadonlySet<string>;

  constructor(course: Course, { files }: Assignment) {
    this.#course = course;
    this.#handedIn = new Set(files.flatMap((file) => [file, basename(file)]));
  }

  async read(paths: readonly string[]): Promise<PythonFile[]> {
    const found = await Promise.all(paths.map((path) => savedForPython(path, this.#course)));
    return paths.flatMap((path, index) =>
      found[index] ? pythonFile({ path, text: toText(found[index]) }) : [],
    );
  }

  /** What some files import or name from some folders, directly or not, but for the student's own files. */
  async modulesOf(starts: readonly PythonFile[], folders: readonly string[]): Promise<PythonFile[]> {
    const all = [...starts];
    const seen = new Set(starts.map(({ path }) => path));
    for (const file of all) {
      // A folder that a test names may be one that it puts on `sys.path`.
      const extra = file.strings
        .filter((text) => /^(\.\.?\/)*\w+\/?$/.test(text))
        .map((text) => basename(text));
      const changesPath = file.text.includes("sys.path");
      const bases = [
        ...folders,
        ...(changesPath ? folders.flatMap((one) => extra.map((name) => join(one, name))) : []),
      ];
      const paths = bases.flatMap((base) => this.#candidatesOf(file, base)).filter((path) => !seen.has(path));
      for (const path of paths) seen.add(path);
      all.push(...(await this.read([...new Set(paths)])));
    }
    return all.slice(starts.length);
  }

  #candidatesOf({ path, imports, strings }: PythonFile, base: string): string[] {
    const dynamic = strings
      .filter((text) => /^\w+([./]\w+)+$/.test(text))
      .map((text) => text.replace(/\.py$/, ""));
    return [...imports.map(({ dotted }) => dotted), ...dynamic]
      .filter((dotted) => !dotted.startsWith("gradescope_utils"))
      .flatMap((dotted) => {
        const dots = /^\.*/.exec(dotted)?.[0].length ?? 0;
        const from = dots === 0 ? base : join(path, ...Array(dots).fill(".."));
        const parts = dotted.slice(dots).split(/[./]/);
        return parts
          .map((_, index) => parts.slice(0, index + 1).join("/"))
          .flatMap((module) => [`${module}.py`, `${module}/__init__.py`])
          .filter((own) => !this.#handedIn.has(own))
          .map((own) => join(from, own));
      })
      .filter((one) => !one.startsWith(".."));
  }

  /** The files other than code that some strings name or match, and all in the folders that they name. */
  async dataOf(code: readonly PythonFile[], folders: readonly string[]): Promise<string[]> {
    const patterns = new Set(
      code
        .flatMap(({ strings }) => strings)
        .map((text) =>
          text.replace(/^(\/autograder\/source\/|\*\/|\.{0,2}\/)+/, "").replace(/^\.(?=\w+$)/, "*."),
        )
        .filter((text) => /\w/.test(text)),
    );
    const found: string[] = [];
    for (const folder of folders) {
      const entries = await this.#course.entriesOf(folder);
      for (const pattern of patterns)
        found.push(...(await this.#matching(entries, pattern.split("/").filter(Boolean))));
    }
    return found.filter((path) => !/\.pyc?$/.test(path));
  }

  async #matching(
    entries: Awaited<ReturnType<Course["entriesOf"]>>,
    [first = "", ...rest]: string[],
  ): Promise<string[]> {
    const pattern = new RegExp(`^${first.replaceAll(/[^\w*]/g, ".").replaceAll(/\*+/g, ".*")}$`);
    const found: string[] = [];
    for (const { path, isFolder } of entries.filter((entry) => pattern.test(basename(entry.path)))) {
      if (!isFolder) found.push(...(rest.length === 0 ? [path] : []));
      else if (rest.length === 0) found.push(...(await this.#course.filesUnder(path)));
      else found.push(...(await this.#matching(await this.#course.entriesOf(path), rest)));
    }
    return found;
  }
}
