// Which of a course's files a test file needs, and where each goes in the assignment.
import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import { AT_ROOT } from "../../suite/case-documents.ts";
import { isTestFile } from "../../suite/folder-layout.ts";
import { type Files, toBytes } from "../../support/files.ts";
import type { Course } from "./course.ts";
import { Finder, savedForPython } from "./finder.ts";
import { namesDefinedIn } from "./handed-in.ts";
import type { PythonFile } from "./python-file.ts";

const { basename, dirname, join, relative } = posix;

/** A test file with all that it needs. */
export interface Copies {
  /** The test file's path, as a case names it. */
  path: string;
  /** By their paths in the assignment. */
  files: Files;
  /** The test file, and then its helpers. */
  code: PythonFile[];
  /** The paths in the course of all these. */
  origins: string[];
  /** The helpers that are themselves a solution, which no student may get. */
  answers: string[];
}

const TEST_FOLDER = /(^|\/)tests?\//;

/** The folder that a test runs in: the one above `tests/`, or above the test's package, or else its own. */
export async function rootOf(test: string, course: Course): Promise<string> {
  const start = test.search(TEST_FOLDER);
  if (start >= 0) return test.slice(0, start) || ".";
  let folder = dirname(test);
  while (folder !== "." && (await course.bytesOf(join(folder, "__init__.py")))) folder = dirname(folder);
  return folder;
}

/** A folder and those above it, up to `root`. */
const upTo = (root: string, folder: string): string[] =>
  folder === root || folder === "." ? [folder] : [folder, ...upTo(root, dirname(folder))];

/** Only what is imported or named is taken, since a course keeps its answers beside its tests. */
export async function copiesFor(
  test: PythonFile,
  course: Course,
  assignment: Assignment,
  solution: readonly PythonFile[],
): Promise<Copies> {
  const root = await rootOf(test.path, course);
  const folders = upTo(root, dirname(test.path));
  const finder = new Finder(course, assignment);
  const shared = await finder.modulesOf(solution, [root]);
  const implied = folders.flatMap((folder) =>
    ["conftest.py", "__init__.py"].map((name) => join(folder, name)),
  );
  const starts = [test, ...(await finder.read(implied.filter((path) => path !== join(root, "__init__.py"))))];
  const code = [...starts, ...(await finder.modulesOf(starts, folders))];
  const sharedData = await finder.dataOf([...solution, ...shared], [root]);
  const named = await finder.dataOf(code, folders);
  const answers = code.slice(1).flatMap((helper) => (isAnswer(helper, assignment) ? helper.path : []));

  // Tests with no folder of their own get one, unless they may look beside themselves for other files.
  const isMoved = !TEST_FOLDER.test(test.path) && !code.some(({ text }) => text.includes("__file__"));
  const forStudents = [...shared.map(({ path }) => path), ...sharedData];
  const placeOf = (path: string): string => {
    const own = relative(root, path);
    if (forStudents.includes(path) && !/^tests?\//.test(own)) return `provided/${own}`;
    if (isMoved && path.endsWith(".py")) return `tests/${own}`;
    return isTestFile(own) ? own : AT_ROOT + own;
  };
  const origins = [
    ...new Set([...code.map(({ path }) => path), ...named, ...forStudents, join(root, "pytest.ini")]),
  ];
  const files = new Map<string, Uint8Array>();
  for (const path of origins) {
    const bytes = await savedForPython(path, course);
    if (bytes) files.set(placeOf(path), bytes);
  }
  return { path: placeOf(test.path).replace(AT_ROOT, ""), files, code, origins, answers };
}

function isAnswer({ path, text }: PythonFile, { sections }: Assignment): boolean {
  const asked = new Set(sections.flatMap(({ covers }) => covers.map((name) => name.replace(/\..*/, ""))));
  const defined = namesDefinedIn(text).filter((name) => asked.has(name));
  return !/^(test|conftest)/.test(basename(path)) && defined.length > 0 && defined.length * 2 >= asked.size;
}

/** The modules among a course's files that the model solution imports, and so that students' work may. */
export async function modulesToProvide(
  solution: readonly PythonFile[],
  course: Course,
  assignment: Assignment,
): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  for (const folder of new Set([".", ...course.paths.map(dirname)])) {
    for (const { path, text } of await new Finder(course, assignment).modulesOf(solution, [folder])) {
      const own = relative(folder, path);
      if (!files.has(`provided/${own}`) && !(own in assignment.provided))
        files.set(`provided/${own}`, toBytes(text));
    }
  }
  return files;
}
