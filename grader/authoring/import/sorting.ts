// Tells a course's test files from its helpers, and finds the modules that the model solution needs.
import { posix } from "node:path";
import { decodeText } from "../../suite/decode-text.ts";
import { type Files, toBytes } from "../../support/files.ts";
import type { Folder } from "../folder.ts";
import type { Course } from "./course.ts";
import { lacksOutput, type PythonSource } from "./scripts.ts";

const nameOf = (path: string): string => posix.parse(path).name;
const isNamedAsTest = ({ path }: PythonSource): boolean =>
  /^test|tests?$/i.test(nameOf(path)) && nameOf(path) !== "conftest";
const definesTests = ({ text }: PythonSource): boolean =>
  /^\s*(async\s+)?def\s+(test|runTest)|^class\s.*Test|\bsetattr\(.*["']test/m.test(text);
const importsModule = (text: string, name: string): boolean =>
  text.split("\n").some((line) => /^\s*(from|import)\s/.test(line) && line.split(/[\s.,]+/).includes(name));
const isImported = ({ path }: PythonSource, all: readonly PythonSource[]): boolean =>
  all.some((other) => other.path !== path && importsModule(other.text, nameOf(path)));
const hasTests = (source: PythonSource, all: readonly PythonSource[]): boolean =>
  definesTests(source) ||
  (isNamedAsTest(source) && /^\s*assert\b/m.test(source.text) && !isImported(source, all));

/** The files to translate. Helpers come last, since they may only hold a base class for the others. */
export function testFilesAmong(
  sources: readonly PythonSource[],
  course: Course,
): { source: PythonSource; isHelper: boolean }[] {
  return sources
    .filter((source) => nameOf(source.path) !== "conftest")
    .filter((source) => hasTests(source, sources) || (course.isOneFile && /^\s*assert\b/m.test(source.text)))
    .map((source) => ({ source, isHelper: !isNamedAsTest(source) && isImported(source, sources) }))
    .sort((a, b) => Number(a.isHelper) - Number(b.isHelper));
}

/** Files that are named as tests, but have none and serve no other. */
export const emptyTestFiles = (sources: readonly PythonSource[]): PythonSource[] =>
  sources.filter(
    (source) =>
      /^test[-_]|_test$/i.test(nameOf(source.path)) &&
      !hasTests(source, sources) &&
      !isImported(source, sources),
  );

/** What is said of such a file, which is most often a script that has lost its output. */
export const lacksTests = (path: string): { message: string; fix: string } =>
  /^test[-_]/i.test(nameOf(path))
    ? lacksOutput(nameOf(path))
    : { message: "Not imported: this file has no test function and no assert.", fix: "" };

/** Students' work could import these beside the tests, so it must find them among the provided files. */
export async function modulesToProvide(course: Course, folder: Folder): Promise<Files> {
  const there = [...folder.files.keys()].filter((path) => /^(solution|provided)\/.*\.py$/.test(path));
  const wanted = [...folder.files]
    .filter(([path]) => there.includes(path) && path.startsWith("solution/"))
    .flatMap(([path, bytes]) => importedFirst(decodeText(path, bytes, () => {}) ?? ""))
    .filter((name) => !there.some((path) => nameOf(path) === name));
  const folders = new Set([...course.paths.map((path) => posix.dirname(path)), "."]);
  const found = new Map<string, Uint8Array>();
  for (const name of new Set(wanted)) {
    const texts = await Promise.all([...folders].map((one) => course.read(posix.join(one, `${name}.py`))));
    const text = texts.find((one) => one !== undefined);
    if (text !== undefined) found.set(`provided/${name}.py`, toBytes(text));
  }
  return found;
}

const importedFirst = (text: string): string[] =>
  [...text.matchAll(/^(?:from|import) +(\w+)(?![\w.])/gm)].map(([, name = ""]) => name);
