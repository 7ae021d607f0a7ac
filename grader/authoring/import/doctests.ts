// Doctests become cases that name the assignment's own docstrings.
import { posix } from "node:path";
import { doctestsIn, doctestsOf } from "../../suite/doctests.ts";
import { inSections } from "./choose-section.ts";
import type { ImportedFile, ImportJob } from "./imported-file.ts";
import type { PythonFile } from "./python-file.ts";

/** A case file for each of the student's modules that the course has with examples, or runs doctest on. */
export function doctestFiles(all: readonly PythonFile[], job: ImportJob): ImportedFile[] {
  const { assignment, folder, course, report } = job;
  return assignment.files.flatMap((file) => {
    const { base, name } = posix.parse(file);
    const copy = all.find(({ path, text }) => posix.basename(path) === base && doctestsIn(text).size > 0);
    const origin = copy ?? all.find((one) => usesDoctest(one) && one.text.includes(name));
    if (!origin) return [];
    const at = course.at(origin.path);
    const module = file.replace(/\.py$/, "").replaceAll("/", ".");
    const ids = [...doctestsOf([file], folder.files).keys()];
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
    return { stem: `${name}-doctests`, comment, ...inSections(cases, job) };
  });
}

/** Whether a file runs doctests, which it would take from the student's own docstrings. */
export const usesDoctest = ({ imports, text }: PythonFile): boolean =>
  imports.some(({ dotted }) => dotted.startsWith("doctest")) && /\b(testmod|DocTestSuite)\(/.test(text);
