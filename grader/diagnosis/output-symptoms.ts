// Output can be wrong in several ways at once, and its first difference would hide the others.
import { without } from "../engine/oracles/ignoring.ts";
import type { Whitespace } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";

/** A stretch of the actual output, in characters from 0. */
export type Span = [start: number, end: number];

/** One way in which printed output is wrong. */
export interface OutputSymptom {
  /** `layout`: a line is missing, extra or of another length. `symbols`: the lines fit, but not what they hold. */
  kind: "trailing" | "ending" | "spacing" | "layout" | "symbols";
  /** What is the same wherever this bug shows: "o>." for a dot in place of an o. */
  mark: string;
  /** The wrong characters of a few of the lines that show it. */
  spans: Span[];
  /** Where only a piece of the output is expected: the offset of the line that fits its first line best. */
  pieceAt?: number;
}

interface Line {
  /** Less what the case ignores. */
  text: string;
  /** Less all whitespace too. */
  solid: string;
  raw: string;
  offset: number;
}

const length = (text: string): number => [...text].length;

function linesOf(output: string, ignoring: string | undefined): Line[] {
  let offset = 0;
  return output.split("\n").map((raw) => {
    const text = without(ignoring, raw);
    const line = { text, solid: text.replaceAll(/\s/g, ""), raw, offset };
    offset += length(raw) + 1;
    return line;
  });
}

/** Each way in which a failure's output departs from the expected one, the gravest first. There is at least one. */
export function outputSymptoms(failure: Failure, policy: Whitespace, ignoring?: string): OutputSymptom[] {
  const { expected = "", actual = "", difference } = failure;
  const [due, given] = [linesOf(expected, ignoring), linesOf(actual, ignoring)];
  if (!difference) return [partSymptom(filled(due), filled(given))];
  // A line of spaces counts where it stands in place of one that is missing.
  const isShort = filled(given).length < filled(due).length;
  const lines = given.filter(({ solid, raw }, at) => solid || (isShort && raw && due[at]?.solid));
  const content = contentSymptom(filled(due), lines, length(actual));
  const found = [
    content,
    policy !== "all" && spacingSymptom(due, given, content !== undefined),
    policy === "exact" && trailingSymptom(due, given),
    policy === "exact" && !actual.endsWith("…") && endingSymptom(due, given, length(actual)),
  ].filter((symptom) => !!symptom);
  const first = (given[difference.line - 1]?.offset ?? length(actual)) + difference.column - 1;
  return found.length > 0 ? found : [{ kind: "spacing", mark: "", spans: [[first, first + 1]] }];
}

const filled = (lines: readonly Line[]): Line[] => lines.filter(({ solid }) => solid !== "");
const joined = (lines: readonly Line[]): string => lines.map(({ solid }) => solid).join("");
const sorted = (text: string): string => [...text].sort().join("");

function departure(due: string, given: string): number {
  let index = 0;
  while (index < given.length && due[index] === given[index]) index += 1;
  return index;
}

/** The run of like characters that is too long or too short at a column, where `due` should stand. */
function runAt({ raw, offset }: Line, column: number, due: string | undefined): Span {
  const at = column > 0 && (raw[column - 1] === due || column >= raw.length) ? column - 1 : column;
  let [start, end] = [at, at + 1];
  const isRun = raw[at] === " " || raw[at] === due || raw[at] === raw[at - 1];
  while (start > 0 && raw[start - 1] === raw[at]) start -= 1;
  while (isRun && end < raw.length && raw[end] === raw[at]) end += 1;
  return [offset + length(raw.slice(0, start)), offset + length(raw.slice(0, end))];
}

/** Where a line's solid character at an index stands in it. */
function columnIn({ raw, solid }: Line, index: number): number {
  let column = -1;
  for (const character of solid.slice(0, index + 1)) column = raw.indexOf(character, column + 1);
  return index < solid.length ? Math.max(column, 0) : raw.trimEnd().length;
}

function contentSymptom(due: Line[], given: Line[], end: number): OutputSymptom | undefined {
  const [wanted, got] = [joined(due), joined(given)];
  if (wanted === got) return undefined;
  const index = given.findIndex(({ solid }, at) => solid !== due[at]?.solid);
  const [line, other = ""] = [given[index], due[index]?.solid];
  if (!line) return { kind: "layout", mark: "", spans: [[end - 1, end]] };
  // What the case ignores may stand in place of a symbol that it does not.
  const dueRaw = due[index]?.raw ?? "";
  const swapped = departure(dueRaw, line.raw);
  if (line.solid.length !== other.length && dueRaw.length === line.raw.length && line.text !== line.raw)
    return {
      kind: "symbols",
      mark: `${dueRaw[swapped]}>${line.raw[swapped]}`,
      spans: [runAt(line, swapped, undefined)],
    };
  const column = departure(other, line.solid);
  const offset = line.offset + length(line.raw.slice(0, columnIn(line, column)));
  const spans: Span[] = [[offset, offset + 1]];
  if (sorted(wanted) === sorted(got)) return { kind: "symbols", mark: "moved", spans };
  if (line.solid.length !== other.length)
    return { kind: "layout", mark: "", spans: [runAt(line, columnIn(line, column), other[column])] };
  return { kind: "symbols", mark: `${other[column]}>${line.solid[column]}`, spans };
}

/** For output that lacks a piece: the piece is laid over the lines that it agrees with most. */
function partSymptom(due: Line[], given: Line[]): OutputSymptom {
  // One line may be a pattern, or stand in the middle of a line: then its words are all there is to go by.
  const words = due.length === 1 ? (due[0]?.raw.toLowerCase().match(/[\p{L}\d]{2,}/gu) ?? []) : [];
  const agreement = (start: number): number =>
    due.reduce((sum, { solid }, at) => {
      const other = given[start + at]?.solid ?? "";
      return (
        sum +
        departure(solid, other) +
        words.filter((word) => other.toLowerCase().includes(word)).length +
        (other.length === solid.length ? 1 : 0)
      );
    }, 0);
  const scores = given
    .slice(0, Math.max(1, given.length - due.length + 1))
    .map((_, start) => agreement(start));
  const start = scores.indexOf(Math.max(...scores));
  const found = contentSymptom(due, given.slice(start, start + due.length), given[start]?.offset ?? 0);
  const pieceAt = given[start]?.offset ?? 0;
  return {
    kind: "symbols",
    mark: found?.mark ?? "",
    spans: found?.spans ?? [[pieceAt, pieceAt + 1]],
    pieceAt,
  };
}

function spacingSymptom(due: Line[], given: Line[], isContentWrong: boolean): OutputSymptom | undefined {
  const last = given.findLastIndex(({ solid }) => solid !== "");
  const spans = given.slice(0, last + 1).flatMap((line, index): Span[] => {
    const other = due[index];
    if (other?.text.trimEnd() === line.text.trimEnd()) return [];
    if (isContentWrong && (line.solid === "" || other?.solid !== line.solid)) return [];
    const column = departure(other?.raw ?? "", line.raw);
    // A space that is missing here may have gone behind the word.
    const isMissing = line.raw[column] !== " " && line.raw[column - 1] !== " ";
    const next = line.raw.indexOf(" ", column);
    return [runAt(line, isMissing && next >= 0 ? next : column, other?.raw[column])];
  });
  // What the first and the last both depend on is likeliest to be wrong.
  spans.splice(1, spans.length - 2);
  return spans.length > 0 ? { kind: "spacing", mark: "", spans } : undefined;
}

function trailingSymptom(due: Line[], given: Line[]): OutputSymptom | undefined {
  const hasTail = ({ text, solid }: Line): boolean => solid !== "" && /\s$/.test(text);
  const allowed = new Set(due.filter(hasTail).map(({ solid }) => solid));
  const line = given.find((one) => hasTail(one) && !allowed.has(one.solid));
  const end = line ? line.offset + length(line.raw) : 0;
  return line && { kind: "trailing", mark: "", spans: [[end - 1, end]] };
}

function endingSymptom(due: Line[], given: Line[], end: number): OutputSymptom | undefined {
  const blanks = (lines: Line[]): number =>
    lines.length - lines.findLastIndex(({ raw }) => raw.trim() !== "");
  const extra = blanks(given) - blanks(due);
  if (extra === 0) return undefined;
  return {
    kind: "ending",
    mark: extra > 0 ? "extra" : "short",
    spans: [[end - 1 - Math.max(extra, 0), end]],
  };
}
