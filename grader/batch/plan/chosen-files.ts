import { readAttempt } from "../../intake/download/read-attempt.ts";
import type { Attempt, Part, Student } from "../../intake/download/student.ts";
import { isWorthReading } from "../../intake/file-names.ts";
import { AmbiguousSubmissionError, locateSubmission } from "../../intake/locate.ts";
import { ZipError } from "../../intake/unzip.ts";
import { UsageError } from "../../support/errors.ts";
import { listed } from "../../support/wording.ts";
import type { Adjustment } from "../sheets/adjustments.ts";
import { mayHoldCode } from "./earlier-attempts.ts";
import type { Choice, Course } from "./plan.ts";
import { rankAttempts } from "./rank-attempts.ts";

/** The source and data files in each part that can be read. */
type Readable = ReadonlyMap<Part, string[]>;

interface Place {
  attempt: Attempt;
  part: Part;
  path: string;
  /** Its path in the whole download, which tells one attempt's file from another's. */
  fullPath: string;
}

/** Applies a student's `file` decisions. Throws a UsageError that names the row if one fits no file, or several. */
export async function resolveChoice(
  course: Course,
  student: Student,
  adjustments: readonly Adjustment[],
): Promise<Choice> {
  const ranked = rankAttempts(student.attempts, course.due);
  const decisions = adjustments.filter((adjustment) => adjustment.action === "file");
  if (decisions.length === 0) {
    for (const attempt of ranked.length > 1 ? ranked : []) {
      if (await mayHoldCode(attempt, course)) return { attempt, chosen: [] };
    }
    return { attempt: ranked[0], chosen: [] };
  }

  const readable = new Map<Part, string[]>();
  for (const part of ranked.flatMap(({ parts }) => parts)) {
    const paths = await pathsIn(part, course.isInZip);
    if (paths) readable.set(part, paths);
  }
  const places = ranked.flatMap((attempt) => placesIn(attempt, readable));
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
  const parts = partsForChoice(attempt, picks, readable);
  try {
    const { upload } = await readAttempt({ ...attempt, parts }, course.isInZip);
    locateSubmission(course.assignment, student.id, Object.assign(upload, { chosen }));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    if (!(error instanceof AmbiguousSubmissionError)) throw new UsageError(`${rows}: ${error.message}`);
  }
  return { attempt, chosen, parts };
}

/** Sees to it that neither a damaged zip beside the chosen files, nor a later upload in Canvas, stands in their way. */
function partsForChoice(attempt: Attempt, picks: readonly Place[], readable: Readable): Part[] {
  const isChosen = (part: Part): number => Number(picks.some((pick) => pick.part === part));
  return attempt.parts.filter((part) => readable.has(part)).sort((a, b) => isChosen(a) - isChosen(b));
}

/** The source and data files in a part, unless it is refused or unreadable. */
async function pathsIn(part: Part, isInZip: boolean): Promise<string[] | undefined> {
  try {
    return [...(await readAttempt({ parts: [part] }, isInZip)).upload.keys()].filter(isWorthReading);
  } catch (error) {
    if (error instanceof ZipError) return undefined;
    throw error;
  }
}

function placesIn(attempt: Attempt, readable: Readable): Place[] {
  return attempt.parts.flatMap((part) =>
    (readable.get(part) ?? []).map((path) => ({
      attempt,
      part,
      path,
      fullPath: part.entry.path + path.slice(part.path.length),
    })),
  );
}
