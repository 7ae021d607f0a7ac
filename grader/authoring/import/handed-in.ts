// Tests run as they are written, so a student's file must lie where they look for it.
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { allCases } from "../../suite/all-cases.ts";
import { toText } from "../../support/files.ts";
import { copiesFor, rootOf } from "./copies.ts";
import type { ImportJob } from "./imported-file.ts";
import { renameHandedIn } from "./manifest-edits.ts";
import { namesDefinedIn, type PythonFile, pythonFile } from "./python-file.ts";

/**
 * Moves each file that the tests know by another path: `src/shop.py` for `shop.py`, or `hw1.py` for `hw1_answer.py`.
 * An assignment that has cases is left alone.
 */
export async function alignHandedIn(testFiles: readonly PythonFile[], job: ImportJob): Promise<void> {
  const { folder, assignment, course, notes } = job;
  if (!testFiles[0] || allCases(assignment).length > 0) return;
  const root = join(course.top, rootOf(testFiles[0].path, course));
  const helpers = copiesFor(testFiles[0], job).code.filter(({ path }) =>
    /(^|\/)(tests?\/|conftest)/.test(path),
  );
  const tests = [...testFiles, ...helpers];
  const moves = new Map<string, string>();
  for (const file of assignment.files) {
    const text = toText(folder.files.get(`solution/${file}`) ?? new Uint8Array());
    const defined = namesDefinedIn(pythonFile({ path: file, text }));
    const namesakes = namesakesIn(tests, file, defined);
    // A bare name may be found through `sys.path`.
    const isOwn = (path: string): boolean => path === file || path === posix.basename(file);
    const wanted =
      namesakes.find((path) => path === file && file.includes("/")) ??
      namesakes.find((path) => existsSync(join(root, path))) ??
      namesakes.find(isOwn) ??
      namesakes[0] ??
      ownerOf(tests, defined);
    if (!wanted || (isOwn(wanted) && namesakes.includes(wanted)) || [...moves.values()].includes(wanted))
      continue;
    if (assignment.files.some((other) => other !== file && posix.basename(other) === posix.basename(wanted)))
      continue;
    if (wanted !== file) moves.set(file, wanted);
  }
  await renameHandedIn(folder, moves);
  for (const [from, to] of moves) {
    notes.push(`The tests know ${from} as ${to}, so that is now the file to hand in.`);
    for (const part of ["solution", "starter"].map((name) => join(folder.path, name))) {
      if (!existsSync(join(part, from)) || existsSync(join(part, to))) continue;
      await mkdir(dirname(join(part, to)), { recursive: true });
      await rename(join(part, from), join(part, to));
    }
  }
}

/** The paths that the tests give to a module with a file's name. */
function namesakesIn(tests: readonly PythonFile[], file: string, defined: readonly string[]): string[] {
  const stem = posix.parse(file).name;
  // In `from hw1 import leap`, and in the string "leap", that is a function.
  const isFunction = (text: string): boolean => defined.includes(stem) && text === stem;
  const spelt = tests.flatMap(({ strings }) =>
    strings.filter((text) => /^\w+([./]\w+)*$/.test(text) && !isFunction(text)),
  );
  const imported = tests.flatMap(({ imports }) =>
    imports.map(({ dotted }) => dotted.replace(/(?<=\.)\w+$/, (last) => (isFunction(last) ? "" : last))),
  );
  return [...spelt, ...imported]
    .map((text) => text.split(/[./]/))
    .filter((parts) => parts.includes(stem) && !["", "builtins"].includes(parts[0] ?? ""))
    .map((parts) => `${parts.slice(0, parts.indexOf(stem) + 1).join("/")}.py`);
}

/** The module from which the tests take most of some names. */
function ownerOf(tests: readonly PythonFile[], defined: readonly string[]): string | undefined {
  const words = new Set(tests.flatMap(({ text }) => text.split(/[^\w.]+/)));
  const imports = tests
    .flatMap((test) => test.imports)
    .filter(({ dotted }) => /^(?!gradescope_utils)\w/.test(dotted));
  const moduleOf = (dotted: string): string => dotted.replace(/\.[^.]*$/, "");
  const owners = imports.flatMap(({ dotted, alias = dotted }) =>
    defined.flatMap((name) => {
      if (dotted.endsWith(`.${name}`)) return moduleOf(dotted);
      return words.has(`${alias}.${name}`) ? dotted : [];
    }),
  );
  const count = (owner: string): number => owners.filter((one) => one === owner).length;
  const starred = new Set(imports.flatMap(({ dotted }) => (dotted.endsWith(".*") ? moduleOf(dotted) : [])));
  const guesses = starred.size === 1 && defined.some((name) => words.has(name)) ? starred : [];
  const [likeliest] = [...owners.toSorted((a, b) => count(b) - count(a)), ...guesses];
  return likeliest && `${likeliest.replaceAll(".", "/")}.py`;
}
