import { listed } from "../../intake/choose.ts";
import { readAttempt } from "../../intake/download/read-attempt.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import { isWorthReading } from "../../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../../intake/locate.ts";
import { ZipError } from "../../intake/zip-rules.ts";
import { UsageError } from "../../support/errors.ts";
import type { Adjustment } from "../sheets/adjustments.ts";
import { mayHoldCode } from "./earlier-attempts.ts";
import type { Choice, Course } from "./plan.ts";
import { rankAttempts } from "./rank-attempts.ts";

interface Place {
  attempt: Attempt;
  part: Part;
  path: string;
  /** Its path in the whole download, which tells one attempt's file from another's. */
  fullPath: string;
}

/** Applies a student's `file` decisions. Throws a UsageError that names the row if one fits no file, or several. */
export function resolveChoice(course: Course, student: Student, adjustments: readonly Adjustment[]): Choice {
  const ranked = rankAttempts(student.attempts, course.due);
  const decisions = adjustments.filter((adjustment) => adjustment.action === "file");
  if (decisions.length === 0) {
    const withCode = ranked.length > 1 ? ranked.find((attempt) => mayHoldCode(attempt, course)) : undefined;
    return { attempt: withCode ?? ranked[0], chosen: [] };
  }

  const places = ranked.flatMap((attempt) => placesIn(attempt, course.isInZip));
  const picks = decisions.map(({ value, row }) => {
    const exact = places.filter(({ path }) => path === value);
    const found =
      exact.length > 0 ? exact : places.filter(({ fullPath }) => `/${fullPath}`.endsWith(`/${value}`));
    const [place, ...others] = found.filter(({ attempt }) => attempt === found[0]?.attempt);
    if (place && others.length === 0) return place;
    const paths = place
      ? [place, ...others].map(({ fullPath }) => fullPath)
      : [...new Set(places.map(({ path }) => path))];
    const problem = place ? "has more than one file" : "has no source file";
    throw new UsageError(
      `row ${row}: ${student.name} ${problem} "${value}". ${paths.length > 0 ? `Use one of: ${listed(paths, 10)}.` : "None can be read."}`,
    );
  });

  const [{ attempt }] = picks as [Place];
  const rows = `row ${decisions.map(({ row }) => row).join(" and ")}`;
  if (picks.some((pick) => pick.attempt !== attempt))
    throw new UsageError(`${rows}: the files must belong to one attempt.`);
  const chosen = picks.map(({ path }) => path);
  const parts = partsForChoice(attempt, picks, course.isInZip);
  try {
    const { upload } = readAttempt({ ...attempt, parts }, course.isInZip);
    locateSubmission(course.assignment, student.id, Object.assign(upload, { chosen }));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (!(error instanceof AmbiguousSubmissionError)) throw new UsageError(`${rows}: ${error.message}`);
  }
  return { attempt, chosen, parts };
}

/** Sees to it that neither a damaged zip beside the chosen files, nor a later upload in Canvas, stands in their way. */
function partsForChoice(attempt: Attempt, picks: readonly Place[], isInZip: boolean): Part[] {
  const isChosen = (part: Part): number => Number(picks.some((pick) => pick.part === part));
  return attempt.parts
    .filter((part) => pathsIn(part, isInZip) !== undefined)
    .sort((a, b) => isChosen(a) - isChosen(b));
}

/** The source and data files in a part, unless it is refused or unreadable. */
function pathsIn(part: Part, isInZip: boolean): string[] | undefined {
  try {
    return [...readAttempt({ parts: [part] }, isInZip).upload.keys()].filter(isWorthReading);
  } catch (error) {
    if (error instanceof ZipError) return undefined;
    throw error;
  }
}

function placesIn(attempt: Attempt, isInZip: boolean): Place[] {
  return attempt.parts.flatMap((part) =>
    (pathsIn(part, isInZip) ?? []).map((path) => ({
      attempt,
      part,
      path,
      fullPath: part.entry.path + path.slice(part.path.length),
    })),
  );
}
