import { showTime } from "../../intake/download/time.ts";
import { rounded, total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { isZeroed, pointsText } from "../../reports/digest/scores.ts";
import { type Files, toText } from "../../support/files.ts";
import { counted } from "../../support/wording.ts";
import { type Adjustment, namesFile, withAction } from "../records/adjustment.ts";
import { penaltyOf, type Terms } from "../records/deadline.ts";
import type { StudentRecord } from "../records/record.ts";
import { mendTarget } from "./mended.ts";

/** The order in which a student reads them, which is that of their effect. The late penalty follows `mark`. */
const BEFORE_PENALTY = ["due", "file", "waive", "mend", "mark"] as const;
const AFTER_PENALTY = ["points", "percent", "score", "letter"] as const;

/**
 * A record, whose sections have their marks, with the rest of the staff's decisions on top, in a fixed order:
 * the cost of mends, the marks, the late penalty, points, percentages, and last a set score or letter.
 */
export function adjusted(
  record: StudentRecord,
  adjustments: readonly Adjustment[],
  terms: Terms,
  code: Files,
): StudentRecord {
  const sum = (action: "points" | "percent"): number =>
    withAction(adjustments, action).reduce((all, { value }) => all + value, 0);
  const graded = record.status === "graded" ? record : undefined;
  const mendCost = total(withAction(adjustments, "mend"), ({ value }) =>
    graded?.grading.mends?.applied.includes(mendTarget(value.at)) ? value.points : 0,
  );
  const earned = earnedBy(record, adjustments, mendCost);
  const [setScore] = withAction(adjustments, "score");
  const late = earned === null || setScore ? undefined : latePenaltyOn(earned, record, terms);
  const afterPoints =
    earned === null ? null : Math.max(0, earned - (late?.lateness.points ?? 0) + sum("points"));
  const score =
    setScore?.value ??
    (afterPoints === null ? null : afterPoints * (1 - Math.min(100, sum("percent")) / 100));
  const [setLetter] = withAction(adjustments, "letter");

  const idle = new Map(adjustments.map((one) => [one, whyIdle(one, adjustments, record, earned)]));
  const described = (actions: readonly Adjustment["action"][]): NonNullable<Result["adjustments"]> =>
    actions
      .flatMap((action) => withAction(adjustments, action))
      .filter((one) => !idle.get(one) && one.reason)
      .map((one) => ({ kind: one.action, description: describe(one, record), reason: one.reason }));
  const shown = [
    ...described(BEFORE_PENALTY),
    ...(late ? [late.adjustment] : []),
    ...described(AFTER_PENALTY),
  ];
  const comments = withAction(adjustments, "comment").map((one) => {
    const { comment, problem } = commentOf(one, code);
    idle.set(one, problem);
    return comment;
  });
  const decisions = adjustments.map((one) => ({
    action: one.action,
    value: one.written,
    reason: one.reason,
    idle: idle.get(one),
  }));
  const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    ...record,
    ...(graded?.mended && { mended: { ...graded.mended, points: mendCost } }),
    score: score === null ? null : rounded(score),
    letter: setLetter ? setLetter.value : (graded?.grading.letter ?? null),
    adjustments: unlessEmpty(shown),
    comments: unlessEmpty(comments),
    lateness: late?.lateness,
    decisions: unlessEmpty(decisions),
  } as StudentRecord;
}

/** What the work itself is worth: its cases and its marks. */
function earnedBy(
  record: StudentRecord,
  adjustments: readonly Adjustment[],
  mendCost: number,
): number | null {
  const marks = total(record.sections ?? [], ({ byHand, score }) => (byHand ? score : 0));
  if (record.status === "graded")
    return isZeroed(record) ? 0 : Math.max(0, record.grading.score - mendCost) + marks;
  // With no code to grade, points for other work stand alone. While code waits for its grade, they wait too.
  const hasNoCode = ["missing", "empty", "no-code"].includes(record.status);
  return hasNoCode && adjustments.some(({ action }) => action === "points" || action === "mark")
    ? marks
    : null;
}

function latePenaltyOn(
  earned: number,
  { attempt }: StudentRecord,
  terms: Terms,
):
  | {
      lateness: NonNullable<Result["lateness"]>;
      adjustment: { kind: string; description: string; reason: string };
    }
  | undefined {
  const { days, percent } = penaltyOf(attempt ?? {}, terms);
  if (percent === 0 || !attempt?.time || !terms.due) return undefined;
  const points = rounded((earned * percent) / 100);
  const grace = terms.grace ? ` with ${counted(terms.grace, "minute")} of grace` : "";
  const capped = days * (terms.latePenalty ?? 0) > 100 ? "the full " : "";
  const reason =
    `Due ${showTime(terms.due.text)}${grace}, and handed in ${showTime(attempt.time)}. ` +
    `${counted(days, "day")} begun at ${terms.latePenalty}% a day is ${capped}${percent}%, ` +
    `and ${percent}% of ${pointsText(earned)} is ${points}, which leaves ${pointsText(earned - points)}.`;
  return {
    lateness: { due: terms.due.text, submitted: attempt.time, days, percent, points },
    adjustment: {
      kind: "lateness",
      description: `${counted(points, "point")} taken off for lateness`,
      reason,
    },
  };
}

/** Why a row has no effect, if it has none. The student does not read of such a row. */
function whyIdle(
  one: Adjustment,
  all: readonly Adjustment[],
  record: StudentRecord,
  earned: number | null,
): string | undefined {
  const graded = record.status === "graded" ? record : undefined;
  if (["points", "percent", "mark"].includes(one.action)) {
    if (all.some(({ action }) => action === "score")) return "their score is set by another row";
    if (earned === null) return "they have no score yet";
  }
  if (one.action === "mark") {
    const { section, item } = one.value;
    if (graded && isZeroed(graded)) return "a banned feature makes their grade 0";
    if (item && withAction(all, "mark").some(({ value }) => value.section === section && !value.item))
      return `another row gives the total of ${section}`;
  }
  const isPython = graded?.grading.submission?.language !== "javascript";
  if (one.action === "waive" && isPython && !graded?.violations.some(({ rule }) => rule === one.value))
    return `no use of ${one.value} was found in their work`;
  if (one.action === "mend" && !graded?.grading.mends?.applied.includes(mendTarget(one.value.at)))
    return `no mend was found ${one.value.at ? `at ${mendTarget(one.value.at)}` : "for their code"}`;
  if (one.action === "due" && record.attempt && !record.attempt.time)
    return "the download gives no time for their work";
  return undefined;
}

/** A comment whose line is not in the graded files still reaches the student. */
function commentOf(
  { value: at, reason: text }: Extract<Adjustment, { action: "comment" }>,
  code: Files,
): { comment: NonNullable<Result["comments"]>[number]; problem?: string } {
  if (!at) return { comment: { text } };
  const paths = [...code.keys()];
  const file = paths.find((path) => path === at.file) ?? paths.find((path) => namesFile(at.file, path));
  const lines = toText(code.get(file ?? "") ?? new Uint8Array()).split(/\r\n?|\n/).length;
  if (file && at.line <= lines) return { comment: { file, line: at.line, text } };
  const problem = `their files have no ${at.file}:${at.line}, so the comment is shown apart from the code`;
  return { comment: { text: `${at.file}, line ${at.line}: ${text}` }, problem };
}

function describe({ action, value }: Adjustment, { sections = [] }: StudentRecord): string {
  switch (action) {
    case "points":
      return `${counted(Math.abs(value), "point")} ${value < 0 ? "taken off" : "added"}`;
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
    case "mend":
      return `Graded with ${value.at ? `line ${value.at.line} of ${value.at.file}` : "the code"} mended, less ${counted(value.points, "point")}`;
    case "mark": {
      const section = sections.find(({ id }) => id === value.section);
      const { title, maxScore } =
        section?.byHand?.rubric.find(({ id }) => id === value.item) ?? section ?? {};
      return `${title} marked ${value.points} of ${maxScore}`;
    }
    default:
      return action;
  }
}
