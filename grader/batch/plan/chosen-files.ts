import { canBeChosenAsDocument } from "../../intake/documents.ts";
import { readAttempt } from "../../intake/download/read-attempt.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import { isWorthReading, sourceName } from "../../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../../intake/locate.ts";
import { UsageError } from "../../support/errors.ts";
import { listed } from "../../support/wording.ts";
import { type Adjustment, termsFor, withAction } from "../records/adjustment.ts";
import { rankAttempts } from "../records/deadline.ts";
import { RowError, throwProblems } from "../sheets/cells.ts";
import { idOf } from "../store/ids.ts";
import type { Course } from "./course.ts";
import { uploadOf } from "./earlier-attempts.ts";

/** The folder of the store that holds the hand-ins for which staff chose files. */
export const CHOSEN = "chosen";

/** The files that staff chose. */
export interface Choice {
  files: string[];
  /** The attempt that they are in. A document beside code may be from any, and decides none. */
  attempt?: Attempt;
  /** What to read of it. The attempt itself may be a whole group's. */
  parts?: Part[];
}

interface Place {
  attempt: Attempt;
  part: Part;
  path: string;
  /** Its path in the whole download, which tells one attempt's file from another's. */
  fullPath: string;
}

/** Where a hand-in is stored, if these rows choose a file of it. Which attempt a name means depends on the deadline too. */
export function choiceName(rows: readonly Adjustment[] = []): string | undefined {
  const [first] = withAction(rows, "file");
  const keys = rows.flatMap(({ action, key }) => (action === "file" || action === "due" ? key : []));
  return first && `${CHOSEN}/${idOf(JSON.stringify([first.student, keys]))}`;
}

/** What the `file` rows choose, by each student's id. Any that is not clear is an error, and all are reported at once. */
export async function choicesOf(
  course: Course,
  students: readonly Student[],
  decided: ReadonlyMap<string, readonly Adjustment[]>,
): Promise<Map<string, Choice>> {
  const choices = new Map<string, Choice>();
  const problems: RowError[] = [];
  for (const student of students) {
    const rows = decided.get(student.id) ?? [];
    try {
      if (choiceName(rows)) choices.set(student.id, await choiceOf(course, student, rows));
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      problems.push(error);
    }
  }
  throwProblems(problems);
  return choices;
}

async function choiceOf(course: Course, student: Student, rows: readonly Adjustment[]): Promise<Choice> {
  const decisions = withAction(rows, "file");
  const isDocument = (path: string): boolean =>
    !sourceName(path) && canBeChosenAsDocument(course.assignment, path);
  const places: Place[] = [];
  const readable = new Set<Part>();
  for (const attempt of rankAttempts(student.attempts, termsFor(course, rows))) {
    for (const part of attempt.parts) {
      const upload = await uploadOf({ parts: [part] });
      if (upload) readable.add(part);
      for (const path of [...(upload?.keys() ?? [])].filter((one) => isWorthReading(one) || isDocument(one)))
        places.push({ attempt, part, path, fullPath: part.entry.path + path.slice(part.path.length) });
    }
  }
  const picks = decisions.map((decision) => {
    const { value } = decision;
    const exact = places.filter(({ path }) => path === value);
    const found =
      exact.length > 0 ? exact : places.filter(({ fullPath }) => `/${fullPath}`.endsWith(`/${value}`));
    const [place, ...others] = found.filter(({ attempt }) => attempt === found[0]?.attempt);
    if (place && others.length === 0) return place;
    const paths = place
      ? [place, ...others].map(({ fullPath }) => fullPath)
      : [...new Set(places.map(({ path }) => path))];
    const problem = place ? "has more than one file" : "has no source file";
    const advice = paths.length > 0 ? `Use one of: ${listed(paths, 10)}.` : "None can be read.";
    throw new RowError(`${student.name} ${problem} "${value}". ${advice}`, [decision]);
  });

  const chosen = [...new Set(picks.map(({ path }) => path))];
  const deciding = picks.filter(({ path }) => course.assignment.files.length === 0 || !isDocument(path));
  const attempt = deciding[0]?.attempt;
  if (!attempt) return { files: chosen };
  if (deciding.some((pick) => pick.attempt !== attempt))
    throw new RowError("the files must belong to one attempt.", decisions);
  // Neither a damaged zip beside the chosen files, nor a later upload in Canvas, may stand in their way.
  const isChosen = (part: Part): number => Number(picks.some((pick) => pick.part === part));
  const parts = attempt.parts.filter((part) => readable.has(part)).sort((a, b) => isChosen(a) - isChosen(b));
  try {
    const upload = await readAttempt({ ...attempt, parts });
    locateSubmission(course.assignment, student.id, Object.assign(upload, { chosen }));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (!(error instanceof AmbiguousSubmissionError)) throw new RowError(error.message, decisions);
  }
  return { attempt, files: chosen, parts };
}
