// Tests that are a script, typed input or both, beside the output that is due.
import { posix } from "node:path";
import type { Assignment, Section } from "../../model/assignment.ts";
import type { Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import { suggestName } from "../../support/wording.ts";
import { sectionNamed } from "../new-cases.ts";
import type { Course } from "./course.ts";
import type { ImportedFile } from "./imported-file.ts";
import type { PythonSource } from "./python-file.ts";

const ENDINGS = [".py", ".stdin", ".out"];

/** Where scripts go, and the program that `.stdin` files are typed into. */
export interface ScriptOptions {
  section?: string;
  main?: string;
}

/** A case file for each such test, and the Python files that are something else. */
export async function readScripts(
  course: Course,
  assignment: Assignment,
  { section, main }: ScriptOptions,
  report: Report,
): Promise<{ drafts: ImportedFile[]; others: PythonSource[] }> {
  const groups = new Map<string, (string | undefined)[]>();
  for (const [index, path] of course.paths.entries()) {
    const kind = ENDINGS.indexOf(posix.extname(path).toLowerCase());
    // A file that is named on the command line may have any ending.
    if (kind < 0 && !(course.isOneFile && index === 0)) continue;
    const group = groups.get(course.stemOf(path)) ?? [undefined, undefined, undefined];
    groups.set(course.stemOf(path), group.with(Math.max(kind, 0), path));
  }
  const [drafts, others]: [ImportedFile[], PythonSource[]] = [[], []];
  for (const [stem, paths] of groups) {
    const texts = await Promise.all(paths.map((path) => (path ? course.read(path) : undefined)));
    if (paths.some((path, index) => path && texts[index] === undefined)) continue;
    const [code, stdin, prints] = texts;
    const [path, name] = [paths.find(Boolean) ?? stem, posix.basename(stem)];
    const at = { file: course.shown(path), line: 1, column: 1 };
    if (prints === undefined && stdin === undefined) others.push({ path, text: code ?? "" });
    else if (prints === undefined) report({ at, ...lacksOutput(name) });
    else if ((code ?? stdin) === undefined)
      report({
        at,
        message: "Not imported: no test goes with this output.",
        fix: `Put ${name}.py or ${name}.stdin beside it.`,
      });
    else {
      const script = code === undefined ? mainProgram(assignment, main) : `${name}.py`;
      // `input()` reads a last line the same with or without its newline.
      const keys = {
        name: stem,
        script,
        code,
        stdin: stdin ? stdin.replace(/\n?$/, "\n") : undefined,
        prints,
      };
      drafts.push({
        stem,
        comment: `Imported from ${posix.basename(path)} and its expected output.`,
        documents: [{ section: scriptSection(assignment, section), cases: [{ keys, at }] }],
      });
    }
  }
  return { drafts, others };
}

/** What is said of a script that has lost its partner. */
export const lacksOutput = (name: string): { message: string; fix: string } => ({
  message: "Not imported: this test has no expected output.",
  fix: `Put ${name}.out beside it.`,
});

function scriptSection(assignment: Assignment, id: string | undefined): Section {
  const ids = assignment.sections.map((section) => section.id);
  const chosen = id ?? (ids.length === 1 ? ids[0] : undefined);
  if (chosen !== undefined) return sectionNamed(assignment, chosen);
  throw new UsageError(`Say which section these tests score in, with --section: one of ${ids.join(", ")}.`);
}

function mainProgram({ files, provided }: Assignment, main: string | undefined): string {
  const programs = [...files, ...Object.keys(provided)].filter((file) => file.endsWith(".py"));
  const chosen = main ?? (programs.length === 1 ? programs[0] : "main.py");
  if (chosen !== undefined && programs.includes(chosen)) return chosen;
  throw new UsageError(
    main === undefined
      ? `Name the program that .stdin files are typed into with --main: one of ${programs.join(", ")}.`
      : `${main} is neither provided nor handed in. ${suggestName(main, programs)}`,
  );
}
