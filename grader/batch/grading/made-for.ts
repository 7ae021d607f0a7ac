// What a decision was made for, as words like `code:3fa9c2d1e0b47a65 lost:postage=25`. A row that staff keep gains more.
import { rounded } from "../../model/points.ts";
import { isZeroed } from "../../reports/digest/scores.ts";
import { type Files, toText } from "../../support/files.ts";
import { type Adjustment, type CodeLine, type Decision, namesFile, pointsOf } from "../records/adjustment.ts";
import type { StudentGrade, StudentRecord, StudentWork, Work } from "../records/record.ts";
import { idOf } from "../store/ids.ts";

/** The id of a document that was not found starts so. */
export const NO_DOCUMENT = "none";

/** While work has one of these statuses, nobody can have seen what a mark, a mend or points would be for. */
const AWAITED = /^(?:ambiguous|refused|unreadable|grader-error)\b/;

const MOST_CONTEXT_LINES = 3;

/** The values of one kind of word. */
export const wordsIn = (madeFor: string | undefined, kind: string): string[] =>
  (madeFor ?? "")
    .split(" ")
    .flatMap((word) => (word.startsWith(`${kind}:`) ? word.slice(kind.length + 1) : []));

/** The parts of some work that a decision is about. Extensions, waivers and excuses are about none, and outlast it. */
function partsFor(decision: Decision, { code, documents, attempts }: Work): string[] {
  const handedIn = Object.values(documents).filter((id) => !id.startsWith(NO_DOCUMENT));
  const whole = [`code:${code}`, ...handedIn.map((id) => `document:${id}`)];
  switch (decision.action) {
    case "due":
    case "waive":
    case "excuse":
      return [];
    case "late":
      return decision.value === "lms" ? [] : whole;
    case "comment":
      return decision.points ? whole : [];
    case "file":
      return [`attempts:${attempts}`];
    case "mend":
      return [`code:${code}`];
    case "mark": {
      const document = documents[decision.value.section];
      return [document ? `document:${document}` : `code:${code}`];
    }
    case "seen":
      if (decision.value === "conflict") return [];
      return [null, "attempt", "later-attempt"].includes(decision.value)
        ? [...whole, `attempts:${attempts}`]
        : whole;
    default:
      return whole;
  }
}

/** The first part of some work that a row was not made for. An id also stands for those that add a dot and more to it. */
export function changeFor(row: Adjustment, work: Work): "code" | "document" | "attempts" | undefined {
  const words = row.madeFor?.split(" ");
  const part =
    words && partsFor(row, work).find((one) => !words.some((word) => `${one}.`.startsWith(`${word}.`)));
  return part?.split(":")[0] as ReturnType<typeof changeFor>;
}

/** What staff see when they decide: a student's record, its files, and the student's rows. */
export type InView = StudentGrade & StudentWork;

/** What a decision is made for, if it is made now. One that is kept also stays made for its `earlier` work. */
export function madeFor(decision: Decision, view: InView, earlier?: string): string | undefined {
  const { work } = view.record;
  if (AWAITED.test(work.code) && !["score", "letter", "seen", "file", "excuse"].includes(decision.action))
    return undefined;
  const parts = partsFor(decision, work);
  const kept = (earlier ?? "").split(" ").filter((word) => /^(?:code|document|line):/.test(word));
  const line =
    decision.action === "comment" && decision.value && !earlier?.includes("line:")
      ? [lineWord(decision.value, view.files)]
      : [];
  return (
    [...kept.filter((word) => !parts.includes(word)), ...parts, ...line, ...factsFor(decision, view)].join(
      " ",
    ) || undefined
  );
}

/** What else must still hold for a decision to mean what it meant. */
function factsFor(decision: Decision, { record, rows }: InView): string[] {
  if (pointsOf(decision) > 0)
    return [...lossesIn(record, record.lateness?.percent)].map(
      ([where, points]) => `lost:${where}=${points}`,
    );
  if (decision.action === "excuse") return ["cases:found"];
  if (decision.action === "seen" && decision.value === "conflict")
    return [`rows:${rows.map(rowWord).join(".")}`];
  if (decision.action !== "mark") return [];
  const section = record.sections?.find(({ id }) => id === decision.value.section);
  const marked = section?.byHand?.rubric.find(({ id }) => id === decision.value.item) ?? section;
  return marked ? [`of:${marked.maxScore}`] : [];
}

/** All that points could make up for: what each section that has its score lost, a ban, and the late penalty. */
export function lossesIn(record: StudentRecord, latePercent = 0): Map<string, number> {
  const losses = (record.sections ?? []).map(({ id, score, maxScore, byHand }): [string, number] => [
    id,
    byHand?.marked === false ? 0 : rounded(maxScore - score),
  ]);
  losses.push(["(ban)", Number(record.status === "graded" && isZeroed(record))], ["(late)", latePercent]);
  return new Map(losses.filter(([, points]) => points > 0));
}

/** How a `seen` for a conflict names a row that staff had before them. */
export const rowWord = ({ key }: Adjustment): string => idOf(key).slice(0, 6);

function linesAt(at: CodeLine, files: Files): { file: string; lines: string[] } | undefined {
  const named = [...files].filter(([path]) => namesFile(at.file, path));
  const [file, bytes] = named.find(([path]) => path === at.file) ?? named[0] ?? [];
  const lines = bytes && toText(bytes).split(/\r\n?|\n/);
  return file && lines ? { file, lines: lines.map((line) => line.trim()) } : undefined;
}

const around = (lines: readonly string[], line: number, context: number): string =>
  lines.slice(Math.max(0, line - 1 - context), line + context).join("\n");

/** A hash of a line, with as many lines around it as tell it from the others. */
function lineWord(at: CodeLine, files: Files): string {
  const [{ line }, lines] = [at, linesAt(at, files)?.lines ?? []];
  if (line > lines.length) return "line:none";
  const isRepeated = (context: number): boolean =>
    lines.some(
      (_, index) => index + 1 !== line && around(lines, index + 1, context) === around(lines, line, context),
    );
  let context = 0;
  while (context < MOST_CONTEXT_LINES && isRepeated(context)) context++;
  return `line:${context}.${idOf(around(lines, line, context)).slice(0, 8)}`;
}

/** Where the line that a comment was made for now stands, if that is sure. */
export function lineNow(at: CodeLine, madeFor: string | undefined, files: Files): CodeLine | undefined {
  const { file, lines = [] } = linesAt(at, files) ?? {};
  const [word] = wordsIn(madeFor, "line");
  if (!file || !word) return file && at.line <= lines.length ? { file, line: at.line } : undefined;
  const [context, hash = "none"] = word.split(".");
  const fits = (line: number): boolean =>
    line <= lines.length && idOf(around(lines, line, Number(context))).startsWith(hash);
  const [line, other] = fits(at.line) ? [at.line] : lines.map((_, index) => index + 1).filter(fits);
  return line && !other ? { file, line } : undefined;
}
