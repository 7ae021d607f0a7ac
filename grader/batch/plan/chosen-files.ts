import { canBeChosenAsDocument } from "../../intake/documents.ts";
import { readAttempt } from "../../intake/download/read-attempt.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import { isWorthReading, sourceName } from "../../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../../intake/locate.ts";
import { UsageError } from "../../support/errors.ts";
import { listed } from "../../support/wording.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import { rowName, throwProblems } from "../sheets/adjustments.ts";
import { uploadOf } from "./earlier-attempts.ts";
import { type Choice, type Course, type Listing, termsFor } from "./plan.ts";
import { rankAttempts } from "./rank-attempts.ts";

/** What is wrong with some `file` rows, the first of which is in `sheet`. */
class ChoiceError extends Error {
  readonly sheet: string;

  constructor(sheet: string, message: string) {
    super(message);
    this.sheet = sheet;
  }
}

interface Place {
  attempt: Attempt;
  part: Part;
  path: string;
  /** Its path in the whole download, which tells one attempt's file from another's. */
  fullPath: string;
}

/** What the `file` rows choose, by each student's id. Any that is not clear is an error, and all are reported at once. */
export async function choicesOf(
  { plan, students, isInZip }: Listing,
  decided: ReadonlyMap<string, Adjustment[]>,
): Promise<Map<string, Choice | undefined>> {
  const choices = new Map<string, Choice | undefined>();
  const problems: [string, string][] = [];
  for (const student of students) {
    try {
      choices.set(student.id, await choiceOf(plan, student, decided.get(student.id) ?? [], isInZip));
    } catch (error) {
      if (!(error instanceof ChoiceError)) throw error;
      problems.push([error.sheet, error.message]);
    }
  }
  throwProblems(problems);
  return choices;
}

/** Applies a student's `file` adjustments. Throws a ChoiceError if one fits no file, or several. */
async function choiceOf(
  course: Course,
  student: Student,
  adjustments: readonly Adjustment[],
  isInZip: boolean,
): Promise<Choice | undefined> {
  const decisions = withAction(adjustments, "file");
  const [first] = decisions;
  if (!first) return undefined;
  const ranked = rankAttempts(student.attempts, termsFor(course, adjustments));
  const isDocument = (path: string): boolean =>
    !sourceName(path) && canBeChosenAsDocument(course.assignment, path);
  const places: Place[] = [];
  const readable = new Set<Part>();
  for (const attempt of ranked) {
    for (const part of attempt.parts) {
      const upload = await uploadOf({ parts: [part] }, isInZip);
      if (upload) readable.add(part);
      for (const path of [...(upload?.keys() ?? [])].filter((one) => isWorthReading(one) || isDocument(one)))
        places.push({ attempt, part, path, fullPath: part.entry.path + path.slice(part.path.length) });
    }
  }
  const picks = decisions.map(({ value, sheet, row }) => {
    const exact = places.filter(({ path }) => path === value);
    const found =
      exact.length > 0 ? exact : places.filter(({ fullPath }) => `/${fullPath}`.endsWith(`/${value}`));
    const [place, ...others] = found.filter(({ attempt }) => attempt === found[0]?.attempt);
    if (place && others.length === 0) return place;
    const paths = place
      ? [place, ...others].map(({ fullPath }) => fullPath)
      : [...new Set(places.map(({ path }) => path))];
    const problem = place ? "has more than one file" : "has no source file";
    throw new ChoiceError(
      sheet,
      `row ${row}: ${student.name} ${problem} "${value}". ${paths.length > 0 ? `Use one of: ${listed(paths, 10)}.` : "None can be read."}`,
    );
  });

  const chosen = [...new Set(picks.map(({ path }) => path))];
  const deciding = picks.filter(({ path }) => course.assignment.files.length === 0 || !isDocument(path));
  const attempt = deciding[0]?.attempt;
  if (!attempt) return { files: chosen };
  const rows = decisions.map((one) => rowName(one, first.sheet)).join(" and ");
  if (deciding.some((pick) => pick.attempt !== attempt))
    throw new ChoiceError(first.sheet, `${rows}: the files must belong to one attempt.`);
  // Neither a damaged zip beside the chosen files, nor a later upload in Canvas, may stand in their way.
  const isChosen = (part: Part): number => Number(picks.some((pick) => pick.part === part));
  const parts = attempt.parts.filter((part) => readable.has(part)).sort((a, b) => isChosen(a) - isChosen(b));
  try {
    const upload = await readAttempt({ ...attempt, parts }, isInZip);
    locateSubmission(course.assignment, student.id, Object.assign(upload, { chosen }));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (!(error instanceof AmbiguousSubmissionError))
      throw new ChoiceError(first.sheet, `${rows}: ${error.message}`);
  }
  return { attempt, files: chosen, parts };
}
