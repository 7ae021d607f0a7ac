// Tells a course's test files from its helpers and its answers.
import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import type { PythonFile } from "./python-file.ts";
import { lacksOutput } from "./scripts.ts";

const nameOf = (path: string): string => posix.parse(path).name;
const isNamedAsTest = ({ path }: PythonFile): boolean => /^test|tests?$/i.test(nameOf(path));
const isImported = ({ path }: PythonFile, all: readonly PythonFile[]): boolean =>
  all.some(
    (other) =>
      other.path !== path && other.imports.some(({ dotted }) => dotted.split(".").includes(nameOf(path))),
  );

/** Whether a file checks something as it is run, with no test function. */
export const hasBareAsserts = ({ root, text }: PythonFile): boolean =>
  !/^\s*def test/m.test(text) &&
  root.getChildren("Statement").some((node) => /^\s*assert\b/m.test(text.slice(node.from, node.to)));

/** The files in which a runner may find tests. One that was named on the command line may have any name. */
export function testFilesAmong(
  all: readonly PythonFile[],
  { files }: Assignment,
  isOneFile: boolean,
): PythonFile[] {
  const others = ["conftest", "__init__", ...files.map(nameOf)];
  return all.filter((file) => {
    if (others.includes(nameOf(file.path))) return false;
    const definesTests = /^\s*(async\s+)?def\s+(test|runTest)|^class\s.*Test|\b(setattr|type)\(.*test/im.test(
      file.text,
    );
    if (isImported(file, all)) return definesTests && /^test|_test$/i.test(nameOf(file.path));
    return definesTests || ((isOneFile || isNamedAsTest(file)) && hasBareAsserts(file));
  });
}

/** Whether a file is named as a test and serves no other, so that it is a pity if it has none. */
export const shouldHaveTests = (file: PythonFile, all: readonly PythonFile[]): boolean =>
  /^test[-_]|_test$/i.test(nameOf(file.path)) && !isImported(file, all);

/** What is said of such a file, which is most often a script that has lost its output. */
export const lacksTests = ({ path, text }: PythonFile): { message: string; fix: string } =>
  /^test[-_]/i.test(nameOf(path)) && !/\b(pytest|unittest)\b/.test(text)
    ? lacksOutput(nameOf(path))
    : { message: "Not imported: its runner finds no test in this file.", fix: "" };
