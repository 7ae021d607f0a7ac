import { pointsText } from "../../reports/digest/scores.ts";
import { groupBy } from "../../support/group-by.ts";
import { counted } from "../../support/wording.ts";
import { type Adjustment, counting, waitingFor, withAction } from "../records/adjustment.ts";
import { canBeSeen, FLAG_KINDS, type Flag, type FlagKind, flagsInResult } from "../records/flags.ts";
import type { Member } from "../records/hand-in.ts";
import { hasWork, type StudentRecord, UNGRADED } from "../records/record.ts";
import { rowText } from "./standings.ts";

const KINDS = Object.keys(FLAG_KINDS);

/** A set score is the answer to these. */
const SETTLED_BY_SCORE: readonly FlagKind[] = [
  "gone",
  "ungraded",
  "late",
  "unchecked",
  "tampering",
  "zero",
  "missing-file",
  "slip",
  "load",
  "blocked",
];

/** A score is not final while one of these is open. */
const HOLDING: readonly FlagKind[] = ["changed", "conflict", "late", "unchecked", "tampering"];

/** Staff must name these to have seen them. */
const NEVER_IN_PASSING: readonly FlagKind[] = ["gone", "set-zero", "unchecked", "tampering"];

/** A record with all its flags, in the order of their kinds and marked where staff have dealt with them. */
export function withFlags(
  record: StudentRecord,
  all: readonly Adjustment[],
  { hadWork, isInDoubt }: Member,
  choices?: string[],
): StudentRecord {
  const { status, score, sections = [] } = record;
  const rows = counting(all);
  const isScoreSet = withAction(rows, "score").length > 0;
  const isGone = hadWork && !hasWork(status);
  const toMark = isScoreSet ? [] : sections.filter(({ byHand }) => byHand && !byHand.marked);
  const flags = [...record.flags, ...waitingFlags(all), ...setZeroFlags(record, rows)];
  if (record.status === "graded") flags.push(...flagsInResult(record, record.flags));
  else
    flags.push({
      kind: "ungraded",
      heading: UNGRADED[record.status],
      message: record.problem,
      files: choices,
    });
  if (isGone) {
    const message =
      "An earlier download had their work, and this one does not. Grade a whole download, or set their score: until then they are in no import file.";
    flags.push({ kind: "gone", message });
  }
  for (const { id, title, byHand, maxScore } of toMark) {
    const message = `"${title}" (${counted(maxScore, "point")}) is still to be marked.`;
    if (score !== null || byHand?.found) flags.push({ kind: "unmarked", message, section: id });
  }

  const isSeen = (flag: Flag): boolean =>
    (isScoreSet && SETTLED_BY_SCORE.includes(flag.kind)) ||
    (flag.kind === "missing-file" &&
      sections.some(({ id, byHand }) => id === flag.section && byHand?.marked)) ||
    (canBeSeen(flag) &&
      withAction(rows, "seen").some(({ value }) =>
        value ? value === flag.kind : !NEVER_IN_PASSING.includes(flag.kind),
      ));
  const isHeld =
    toMark.length > 0 ||
    (isGone && !isScoreSet) ||
    (isInDoubt && flags.some((flag) => flag.kind === "identity" && !isSeen(flag))) ||
    flags.some((flag) => HOLDING.includes(flag.kind) && !isSeen(flag));
  return {
    ...record,
    isFinal: score !== null && !isHeld,
    flags: flags
      .map((flag): Flag => (isSeen(flag) ? { ...flag, seen: true } : flag))
      .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)),
  };
}

/** One flag for the rows that were made for other work, and one for those in conflict. */
function waitingFlags(rows: readonly Adjustment[]): Flag[] {
  return (["changed", "conflict"] as const).flatMap((kind) => {
    const sentences = [...groupBy(waitingFor(kind, rows), ({ waits }) => waits?.message)].map(
      ([message, some]) => `Waiting: ${some.map(rowText).join(", ")}. ${message}`,
    );
    return sentences.length > 0 ? { kind, message: sentences.join(" ") } : [];
  });
}

/** A zero that was written by hand may be older than the folder, and than the work. */
function setZeroFlags(record: StudentRecord, rows: readonly Adjustment[]): Flag[] {
  const handedIn = (record.sections ?? []).filter(({ byHand }) => byHand?.found);
  const [setScore] = withAction(rows, "score");
  const isByHand = (id: string): boolean =>
    withAction(rows, "mark").some((row) => row.isByHand && row.value.section === id);
  if (!setScore)
    return handedIn
      .filter(({ id, byHand, score }) => byHand?.marked && score === 0 && isByHand(id))
      .map(({ id, title, byHand }) => ({
        kind: "set-zero",
        message: `"${title}" is marked 0, but ${byHand?.found} is there. If it came after that mark, mark it again.`,
        section: id,
      }));
  const earned = record.status === "graded" ? record.grading.score : 0;
  if (setScore.value !== 0 || !setScore.isByHand) return [];
  if (earned === 0 && handedIn.length === 0 && record.status !== "ambiguous") return [];
  const work = earned > 0 ? `their code earns ${pointsText(earned)}` : "they handed in work";
  const message = `A row sets their score to 0, but ${work}. If it came after that decision, remove the row.`;
  return [{ kind: "set-zero", message }];
}
