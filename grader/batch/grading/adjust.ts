import { showTime } from "../../intake/download/time.ts";
import { rounded, total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { isZeroed } from "../../reports/digest/scores.ts";
import type { Files } from "../../support/files.ts";
import { counted, listed } from "../../support/wording.ts";
import { type Adjustment, commentsAmong, counting, pointsOf, withAction } from "../records/adjustment.ts";
import type { Terms } from "../records/deadline.ts";
import type { StudentRecord } from "../records/record.ts";
import { casesNamed } from "./excused.ts";
import { chargeFor, latePenaltyOn } from "./late-penalty.ts";
import { lineNow, wordsIn } from "./made-for.ts";
import { checkPoints, checkSheets } from "./standings.ts";

/** The order in which a student reads them, which is that of their effect. */
const BEFORE_PENALTY = ["due", "file", "waive", "mend", "excuse", "mark", "late"] as const;
const AFTER_PENALTY = ["points", "comment", "percent", "score", "letter"] as const;

/**
 * A record, whose sections have their scores, with the rest of the staff's decisions on top, in a fixed order:
 * the cost of mends, the marks, the late penalty, points, percentages, and last a set score or letter.
 */
export function adjusted(
  record: StudentRecord,
  all: readonly Adjustment[],
  terms: Terms,
  files: () => Files,
): StudentRecord {
  const worth = worthOf(record, counting(all));
  const hasDays = withAction(counting(all), "late").some(({ value }) => value !== "lms" && terms.latePenalty);
  for (const row of counting(all)) {
    row.idle = whyIdle(row, record, terms, worth);
    if (row.action === "due" && hasDays) row.idle ??= "a late row gives their days";
  }
  checkPoints(counting(all), record, chargeFor(record.attempt, counting(all), terms).percent);
  checkSheets(counting(all));
  const [setScore] = withAction(counting(all), "score");
  for (const row of setScore ? counting(all) : [])
    if (["points", "percent", "mark"].includes(row.action)) row.idle = "their score is set by another row";

  const rows = counting(all);
  const late = worth === null || setScore ? undefined : latePenaltyOn(worth, record.attempt, rows, terms);
  const percent = total(withAction(rows, "percent"), ({ value }) => value);
  const share = 1 - Math.min(100, percent) / 100;
  const score =
    worth === null ? null : Math.max(0, worth - (late?.lateness.points ?? 0) + total(rows, pointsOf)) * share;
  const [setLetter] = withAction(rows, "letter");
  const hasPoints = (row: Adjustment): boolean =>
    pointsOf(row) !== 0 && rows.includes(row) && score !== null && !setScore;
  const told = rows.filter(
    (row) => row.reason && (row.action === "comment" ? hasPoints(row) : row.value !== "lms"),
  );
  const shown = [
    ...described(told, BEFORE_PENALTY, record),
    ...(late?.adjustments ?? []),
    ...described(told, AFTER_PENALTY, record),
  ];
  const comments = commentsAmong(all).map((row) => ({
    ...commentOf(row, files),
    ...(hasPoints(row) && { points: row.points }),
  }));
  const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    ...record,
    score: setScore?.value ?? (score === null ? null : rounded(score)),
    letter: setLetter ? setLetter.value : record.letter,
    adjustments: unlessEmpty(shown),
    comments: unlessEmpty(comments),
    lateness: late?.lateness,
  } as StudentRecord;
}

/** What the work itself is worth: its cases and its marks. */
function worthOf(record: StudentRecord, rows: readonly Adjustment[]): number | null {
  const marks = total(record.sections ?? [], ({ byHand, score }) => (byHand ? score : 0));
  if (record.status === "graded")
    return isZeroed(record) ? 0 : Math.max(0, record.grading.score - (record.mended?.points ?? 0)) + marks;
  // With no code to grade, points for other work stand alone. While code waits for its grade, they wait too.
  const hasNoCode = ["missing", "empty", "no-code"].includes(record.status);
  return hasNoCode && rows.some(({ action }) => action === "points" || action === "mark") ? marks : null;
}

/** Why a row has no effect, if it has none. The student does not read of such a row. */
function whyIdle(
  { action, value }: Adjustment,
  record: StudentRecord,
  terms: Terms,
  worth: number | null,
): string | undefined {
  if (["points", "percent", "mark"].includes(action) && worth === null) return "they have no score yet";
  if (["waive", "mend", "excuse"].includes(action) && record.status !== "graded")
    return "their code has no grade";
  if (action === "mark" && record.status === "graded" && isZeroed(record))
    return "a banned feature makes their grade 0";
  if (action === "due" && record.attempt && !record.attempt.time)
    return "the download gives no time for their work";
  if (action === "late" && value !== "lms" && !terms.latePenalty) return "there is no --late-penalty";
  return undefined;
}

/** A comment whose line is not in the graded files still reaches the student. */
function commentOf(
  row: Extract<Adjustment, { action: "comment" }>,
  files: () => Files,
): NonNullable<Result["comments"]>[number] {
  const { value: at, reason: text } = row;
  const now = at && lineNow(at, row.madeFor, files());
  if (!at || now) return { ...now, text };
  const isGone = wordsIn(row.madeFor, "line").some((word) => word !== "none");
  const problem = isGone
    ? `their ${at.file} no longer has that line`
    : `their files have no ${at.file}:${at.line}`;
  if (!row.points) row.idle = `${problem}, so the comment is on the whole work`;
  return { text: isGone ? text : `${at.file}, line ${at.line}: ${text}` };
}

/** What a student reads of the rows with these actions. One decision excuses many cases, and names none: it may be hidden. */
function described(
  rows: readonly Adjustment[],
  actions: readonly Adjustment["action"][],
  record: StudentRecord,
): NonNullable<Result["adjustments"]> {
  const { sections = [] } = record;
  return actions.flatMap((kind): NonNullable<Result["adjustments"]> => {
    const own = withAction(rows, kind);
    if (kind !== "excuse")
      return own.map((row) => ({ kind, description: describe(row, record), reason: row.reason }));
    return [...new Set(own.map(({ reason }) => reason))].map((reason) => {
      const named = withAction(own, "excuse").flatMap((row) =>
        row.reason === reason ? casesNamed(row.value, sections) : [],
      );
      const cases = new Set(named.filter(({ excused }) => excused));
      const titles = sections
        .filter((section) => section.cases.some((one) => cases.has(one)))
        .map(({ title }) => title);
      return {
        kind,
        description: `${counted(cases.size, "case")} of ${listed(titles, 3)} counted as passed`,
        reason,
      };
    });
  });
}

function describe(row: Adjustment, { sections = [] }: StudentRecord): string {
  const { action, value } = row;
  switch (action) {
    case "percent":
      return `${value}% taken off`;
    case "score":
      return `Score set to ${value}`;
    case "letter":
      return `Letter set to ${value ?? "none"}`;
    case "file":
      return `Graded the file ${value}`;
    case "waive":
      return `Waived the rule ${value}`;
    case "due":
      return `Deadline moved to ${showTime(value.text)}`;
    case "late":
      return value === 0 ? "Counted as on time" : `Counted as ${counted(Number(value), "day")} late`;
    case "mend":
      return `Graded with ${value.at ? `line ${value.at.line} of ${value.at.file}` : "the code"} mended, less ${counted(value.points, "point")}`;
    case "mark": {
      const section = sections.find(({ id }) => id === value.section);
      const { title, score, maxScore } =
        section?.byHand?.rubric.find(({ id }) => id === value.item) ?? section ?? {};
      return `${title} marked ${score} of ${maxScore}`;
    }
    default:
      return `${counted(Math.abs(pointsOf(row)), "point")} ${pointsOf(row) < 0 ? "taken off" : "added"}`;
  }
}
