// Doctests become cases that name the assignment's own docstrings.
import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import { doctestsIn, doctestsOf } from "../../suite/doctests.ts";
import type { Report } from "../../suite/problem.ts";
import type { Files } from "../../support/files.ts";
import { inSections } from "./choose-section.ts";
import type { Course } from "./course.ts";
import type { ImportedFile } from "./imported-file.ts";
import type { PythonFile } from "./python-file.ts";

/** A case file for each of the student's modules that the course has with examples, or runs doctest on. */
export function doctestFiles(
  all: readonly PythonFile[],
  { assignment, files }: { assignment: Assignment; files: Files },
  { course, section, report }: { course: Course; section?: string; report: Report },
): ImportedFile[] {
  return assignment.files.flatMap((file) => {
    const { base, name } = posix.parse(file);
    const copy = all.find(({ path, text }) => posix.basename(path) === base && doctestsIn(text).size > 0);
    const origin = copy ?? all.find((one) => usesDoctest(one) && one.text.includes(name));
    if (!origin) return [];
    const at = { file: course.shown(origin.path), line: 1, column: 1 };
    const module = file.replace(/\.py$/, "").replaceAll("/", ".");
    const ids = [...doctestsOf([file], files).keys()];
    const lacking = [...doctestsIn(copy?.text ?? "").keys()].filter(
      (own) => own && !ids.includes(`${module}.${own}`),
    );
    if (lacking.length > 0) {
      const message = `Not imported: neither solution/ nor starter/ has the examples of ${lacking.join(", ")}.`;
      report({ at, message, fix: `If students start from this file, copy it to starter/${file}.` });
    }
    const cases = ids.map((id) => {
      const own = id.slice(module.length + 1);
      const keys = { name: `the examples of ${own || base}`, doctest: id };
      return { keys, at, use: { id: "", calls: [own.replace(/\.__init__$/, "")], files: [file] } };
    });
    const comment = `The doctests of ${file}.`;
    return { stem: `${name}-doctests`, comment, ...inSections(cases, assignment, section) };
  });
}

/** Whether a file runs doctests, which it would take from the student's own docstrings. */
export const usesDoctest = ({ imports, text }: PythonFile): boolean =>
  imports.some(({ dotted }) => dotted.startsWith("doctest")) && /\b(testmod|DocTestSuite)\(/.test(text);
