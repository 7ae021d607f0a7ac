// A pytest or unittest file as a draft, with each test in the most readable form that the model solution passes.
import { posix } from "node:path";
import type { Assignment } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { decodeText } from "../../suite/decode-text.ts";
import type { Report } from "../../suite/problem.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import { assignmentSoFar, type Folder, hasSolution, modelSolution } from "../folder.ts";
import { sectionNamed } from "../new-cases.ts";
import type { CaseKeys } from "../yaml/case-yaml.ts";
import type { Course } from "./course.ts";
import { dataFiles } from "./data-files.ts";
import { type ImportedCase, type ImportedFile, nameApart, type Objection } from "./drafts.ts";
import { type Request, STYLES, type Translated, type Translation, translated } from "./translator.ts";

/** What the translation of each test file is given. */
export interface Translating extends Pick<Request, "section" | "sources" | "taken"> {
  course: Course;
  folder: Folder;
  runner: Runner;
  tryOut(draft: ImportedFile): Promise<Map<ImportedCase, Objection>>;
  report: Report;
}

/** A draft that has been tried, and the tests in it that no section covers. */
export interface Tried {
  draft: ImportedFile;
  objections: Map<ImportedCase, Objection>;
  unplaced?: string[];
  /** The file and line of each test that became a case or was reported. */
  origins?: [string, number][];
}

const LIST_IT = 'If students write that module, list it under "files" in assignment.yaml.';

/** Gives nothing for a file that cannot be parsed. That is reported, as is each test that is left out. */
export async function tryTestFile(path: string, job: Translating): Promise<Tried | undefined> {
  const { course, folder, runner, report, section, sources, taken } = job;
  const assignment = assignmentSoFar(folder);
  const request: Request = { path, section, sources, taken, styles: {}, ...described(assignment, folder) };
  const attempt = async (): Promise<(Tried & Translation) | undefined> => {
    const reply = await translated(runner, request, course.read);
    if ("unreadable" in reply) {
      const { file, line, reason } = reply.unreadable;
      return void report({
        at: { file: course.shown(file), line, column: 1 },
        message: `${posix.basename(path)} was not imported, because Python cannot read this: ${reason}.`,
        fix: "Correct the line. If it needs a newer Python, add --python embedded.",
      });
    }
    const draft = await draftFrom(reply, path, assignment, course);
    return { ...reply, draft, objections: await job.tryOut(draft) };
  };

  let tried = await attempt();
  const failing = (isWanted: (objection: Objection) => boolean): string[] =>
    [...(tried?.objections ?? [])].flatMap(([{ test = "" }, objection]) => (isWanted(objection) ? test : []));
  const unsound = new Set(failing(({ isUnsound }) => isUnsound === true));
  for (let style = 1; style <= STYLES; style += 1) {
    const tests = failing(({ isTimeout }) => !isTimeout);
    if (tests.length === 0) break;
    // If no form passes, the test and the solution really differ, and the readable form shows that best.
    for (const test of tests) request.styles[test] = style < STYLES ? style : Number(unsound.has(test));
    tried = await attempt();
  }
  for (const { test, file, line, reason } of tried?.leftOut ?? []) {
    const at = { file: course.shown(file), line, column: 1 };
    report({
      at,
      message: `Left out ${test}: it ${reason}.`,
      fix: reason.includes("handed in or") ? LIST_IT : "",
    });
  }
  if (!tried) return undefined;
  const all = [...tried.documents.flatMap(({ cases }) => cases), ...tried.leftOut];
  return { ...tried, origins: all.map(({ file, line }) => [file, line]) };
}

function described(
  assignment: Assignment,
  folder: Folder,
): Pick<Request, "solution" | "provided" | "sections"> {
  const files = hasSolution(folder) ? modelSolution(assignment, folder).files : undefined;
  const textOf = (file: string): string =>
    decodeText(file, files?.get(file) ?? new Uint8Array(), () => {}) ?? "";
  return {
    solution: Object.fromEntries(assignment.files.map((file) => [file, textOf(file)])),
    provided: Object.keys(assignment.provided),
    sections: assignment.sections
      .filter(({ byHand }) => !byHand)
      .map(({ id, file, covers }) => ({ id, file, covers })),
  };
}

async function draftFrom(
  { documents }: Translation,
  path: string,
  assignment: Assignment,
  course: Course,
): Promise<ImportedFile> {
  const caseFrom = async (one: Translated): Promise<ImportedCase> => {
    const { steps, ...keys } = one.keys;
    const files = await dataFiles(one, assignment, course);
    return {
      keys: { ...keys, files, steps: (steps as (string | CaseKeys)[] | undefined)?.map(withValues) },
      at: { file: course.shown(one.file), line: one.line, column: 1 },
      test: one.test,
    };
  };
  const draft: ImportedFile = {
    stem: course.stemOf(path),
    comment: `Imported from ${posix.basename(path)}.`,
    documents: [],
  };
  for (const { section, cases, ...shared } of documents)
    draft.documents.push({
      ...shared,
      section: sectionNamed(assignment, section),
      cases: await Promise.all(cases.map(caseFrom)),
    });
  nameApart(draft);
  return draft;
}

/** A literal that case files have no form for makes the step unsound, so that the test takes its next form. */
function withValues(step: string | CaseKeys): string | CaseKeys {
  if (typeof step === "string") return step;
  const key = "equals" in step ? "equals" : "returns";
  if (!(key in step)) return step;
  const value = literalOrError(String(step[key]));
  return { ...step, [key]: value instanceof PythonSyntaxError ? { object: "unwritable" } : value };
}
