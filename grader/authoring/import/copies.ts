// Which of a course's files a test file needs, and where each goes in the assignment.
import { posix } from "node:path";
import { AT_ROOT } from "../../suite/case-documents.ts";
import { isTestFile } from "../../suite/folder-layout.ts";
import { type Files, toBytes, toText } from "../../support/files.ts";
import type { Course } from "./course.ts";
import type { ImportJob } from "./imported-file.ts";
import { namesDefinedIn, type PythonFile, pythonFile } from "./python-file.ts";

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
export function rootOf(test: string, course: Course): string {
  const start = test.search(TEST_FOLDER);
  if (start >= 0) return test.slice(0, start) || ".";
  const folder = dirname(test);
  return folder !== "." && course.bytesOf(join(folder, "__init__.py")) ? rootOf(folder, course) : folder;
}

/** A folder and those above it, up to `root`. */
const upTo = (root: string, folder: string): string[] =>
  folder === root || folder === "." ? [folder] : [folder, ...upTo(root, dirname(folder))];

const solutionOf = ({ folder }: ImportJob): PythonFile[] =>
  [...folder.files].flatMap(([path, bytes]) =>
    /^solution\/.*\.py$/.test(path)
      ? pythonFile({ path: relative("solution", path), text: toText(bytes) })
      : [],
  );

/** Only what is imported or named is taken, since a course keeps its answers beside its tests. */
export function copiesFor(test: PythonFile, job: ImportJob): Copies {
  const { course, assignment } = job;
  const root = rootOf(test.path, course);
  const folders = upTo(root, dirname(test.path));
  const implied = folders
    .flatMap((folder) => [join(folder, "conftest.py"), join(folder, "__init__.py")])
    .filter((path) => path !== join(root, "__init__.py"));
  const starts = [test, ...course.python(implied)];
  const code = [...starts, ...modulesOf(starts, folders, job)];
  const solution = solutionOf(job);
  const shared = modulesOf(solution, [root], job);
  const forStudents = [
    ...shared.map(({ path }) => path),
    ...dataOf([...solution, ...shared], [root], course),
  ];

  // Tests with no folder of their own get one, unless they may look beside themselves for other files.
  const isMoved = !TEST_FOLDER.test(test.path) && !code.some(({ text }) => text.includes("__file__"));
  const placeOf = (path: string): string => {
    const own = relative(root, path);
    if (forStudents.includes(path) && !/^tests?\//.test(own)) return `provided/${own}`;
    if (isMoved && path.endsWith(".py")) return `tests/${own}`;
    return isTestFile(own) ? own : AT_ROOT + own;
  };
  const named = [...code.map(({ path }) => path), ...dataOf(code, folders, course)];
  const origins = [...new Set([...named, ...forStudents, join(root, "pytest.ini")])];
  const files = new Map<string, Uint8Array>();
  for (const path of origins) {
    const bytes = course.bytesOf(path);
    // Python reads no UTF-16, which some editors save.
    const isWide = bytes?.includes(0) && path.endsWith(".py");
    if (bytes) files.set(placeOf(path), isWide ? toBytes(course.read(path) ?? "") : bytes);
  }

  const asked = new Set(
    assignment.sections.flatMap(({ covers }) => covers.map((name) => name.split(".")[0])),
  );
  const answers = code.slice(1).flatMap((helper) => {
    const { length } = namesDefinedIn(helper).filter((name) => asked.has(name));
    return length > 0 && length * 2 >= asked.size && !/^(conf)?test/.test(basename(helper.path))
      ? helper.path
      : [];
  });
  return { path: placeOf(test.path).replace(AT_ROOT, ""), files, code, origins, answers };
}

/** The modules among a course's files that the model solution imports, and so that students' work may. */
export function modulesToProvide(job: ImportJob): Files {
  const solution = solutionOf(job);
  const found = [...new Set([".", ...job.course.paths.map(dirname)])].flatMap((folder) =>
    modulesOf(solution, [folder], job).map(
      ({ path, text }) => [`provided/${relative(folder, path)}`, toBytes(text)] as const,
    ),
  );
  // Of two with one name, the first wins.
  return new Map(found.reverse());
}

/** What some files import or name from some folders, directly or not, but for the student's own files. */
function modulesOf(
  starts: readonly PythonFile[],
  folders: readonly string[],
  { course, assignment }: ImportJob,
): PythonFile[] {
  const handedIn = assignment.files.flatMap((file) => [file, basename(file)]);
  const all = new Set(starts);
  for (const { path, text, imports, strings } of all) {
    // A folder that a test names may be one that it puts on `sys.path`.
    const extra = strings.filter((one) => text.includes("sys.path") && /^(\.\.?\/)*\w+\/?$/.test(one));
    const bases = folders.flatMap((folder) => [folder, ...extra.map((name) => join(folder, basename(name)))]);
    const dynamic = strings
      .filter((one) => /^\w+([./]\w+)+$/.test(one))
      .map((one) => one.replace(/\.py$/, ""));
    for (const dotted of [...imports.map((one) => one.dotted), ...dynamic]) {
      const dots = dotted.search(/[^.]|$/);
      const names = dotted.slice(dots).split(/[./]/);
      const candidates = names
        .map((_, index) => names.slice(0, index + 1).join("/"))
        .flatMap((module) => [`${module}.py`, `${module}/__init__.py`])
        .filter((own) => !handedIn.includes(own) && !own.startsWith("gradescope_utils"))
        .flatMap((own) =>
          (dots === 0 ? bases : [join(path, "../".repeat(dots))]).map((base) => join(base, own)),
        );
      for (const found of course.python(candidates.filter((one) => !one.startsWith("..")))) all.add(found);
    }
  }
  return [...all].slice(starts.length);
}

/** The files other than code that some strings name or match, and all in the folders that they name. */
function dataOf(code: readonly PythonFile[], folders: readonly string[], course: Course): string[] {
  const matching = (entries: readonly string[], [first = "", ...rest]: string[]): string[] => {
    const pattern = new RegExp(`^${first.replaceAll(/[^\w*]/g, ".").replaceAll(/\*+/g, ".*")}$`);
    return entries.flatMap((path) => {
      if (!pattern.test(basename(path))) return [];
      if (!path.endsWith("/")) return rest.length === 0 ? path : [];
      return rest.length === 0 ? course.filesUnder(path) : matching(course.entriesOf(path), rest);
    });
  };
  const entries = folders.flatMap((folder) => course.entriesOf(folder));
  return code
    .flatMap(({ strings }) => strings)
    .map((text) => text.replace(/^(\/autograder\/source\/|\*\/|\.{0,2}\/)+/, "").replace(/^\.(?=\w+$)/, "*."))
    .flatMap((pattern) => (/\w/.test(pattern) ? matching(entries, pattern.split("/").filter(Boolean)) : []))
    .filter((path) => !/\.pyc?$/.test(path));
}
