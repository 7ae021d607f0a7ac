// Output can be wrong in several ways at once, and its first difference would hide the others.
import { without } from "../engine/oracles/ignoring.ts";
import type { Whitespace } from "../model/assignment.ts";
import type { Failure } from "../model/failure.ts";

/** One way in which printed output is wrong. */
export interface OutputSymptom {
  /** `layout`: a line is missing, extra or of another length. `symbols`: the lines fit, but not what they hold. */
  kind: "trailing" | "ending" | "spacing" | "layout" | "symbols";
  /** What is the same wherever this bug shows: "o>." for a dot in place of an o. */
  mark: string;
  /** Where it starts in the actual output, in characters from 0. */
  offset: number;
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
  const content = contentSymptom(filled(due), filled(given), length(actual));
  const found = [
    content,
    policy !== "all" && spacingSymptom(due, given, content !== undefined),
    policy === "exact" && trailingSymptom(due, given),
    policy === "exact" && !actual.endsWith("…") && endingSymptom(due, given, length(actual)),
  ].filter((symptom) => !!symptom);
  const first = (given[difference.line - 1]?.offset ?? length(actual)) + difference.column - 1;
  return found.length > 0 ? found : [{ kind: "spacing", mark: "", offset: first }];
}

const filled = (lines: readonly Line[]): Line[] => lines.filter(({ solid }) => solid !== "");
const joined = (lines: readonly Line[]): string => lines.map(({ solid }) => solid).join("");
const sorted = (text: string): string => [...text].sort().join("");

function departure(due: string, given: string): number {
  let index = 0;
  while (index < given.length && due[index] === given[index]) index += 1;
  return index;
}

/** Where a line's solid character at an index stands in the output. */
function offsetIn({ raw, solid, offset }: Line, index: number): number {
  let column = -1;
  for (const character of solid.slice(0, index + 1)) column = raw.indexOf(character, column + 1);
  return offset + length(raw.slice(0, index < solid.length ? Math.max(column, 0) : raw.length));
}

function contentSymptom(due: Line[], given: Line[], end: number): OutputSymptom | undefined {
  const [wanted, got] = [joined(due), joined(given)];
  if (wanted === got) return undefined;
  const index = given.findIndex(({ solid }, at) => solid !== due[at]?.solid);
  const [line, other = ""] = [given[index], due[index]?.solid];
  if (!line) return { kind: "layout", mark: "", offset: end };
  const column = departure(other, line.solid);
  const offset = offsetIn(line, column);
  // The rows of a grid may be in the wrong order, while a line further down is wrong for another reason.
  const isElsewhere =
    due.some(({ solid }) => solid === line.solid) && given.some(({ solid }) => solid === other);
  if (isElsewhere || sorted(wanted) === sorted(got)) return { kind: "symbols", mark: "moved", offset };
  if (line.solid.length !== other.length) return { kind: "layout", mark: "", offset };
  const fitting = given.filter(({ solid }, at) => solid.length === due[at]?.solid.length);
  const hasMoved =
    sorted(joined(fitting)) ===
    sorted(joined(due.filter((one, at) => one.solid.length === given[at]?.solid.length)));
  return { kind: "symbols", mark: hasMoved ? "moved" : `${other[column]}>${line.solid[column]}`, offset };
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
  return { kind: "symbols", mark: found?.mark ?? "", offset: found?.offset ?? pieceAt, pieceAt };
}

function spacingSymptom(due: Line[], given: Line[], isContentWrong: boolean): OutputSymptom | undefined {
  const last = given.findLastIndex(({ solid }) => solid !== "");
  for (const [index, line] of given.slice(0, last + 1).entries()) {
    const other = due[index];
    if (other?.text.trimEnd() === line.text.trimEnd()) continue;
    if (isContentWrong && (line.solid === "" || other?.solid !== line.solid)) continue;
    const column = departure(other?.raw ?? "", line.raw);
    return { kind: "spacing", mark: "", offset: line.offset + length(line.raw.slice(0, column)) };
  }
  return undefined;
}

function trailingSymptom(due: Line[], given: Line[]): OutputSymptom | undefined {
  const hasTail = ({ text, solid }: Line): boolean => solid !== "" && /\s$/.test(text);
  const allowed = new Set(due.filter(hasTail).map(({ solid }) => solid));
  const line = given.find((one) => hasTail(one) && !allowed.has(one.solid));
  return line && { kind: "trailing", mark: "", offset: line.offset + length(line.raw.trimEnd()) };
}

function endingSymptom(due: Line[], given: Line[], end: number): OutputSymptom | undefined {
  const blanks = (lines: Line[]): number =>
    lines.length - lines.findLastIndex(({ raw }) => raw.trim() !== "");
  const extra = blanks(given) - blanks(due);
  return extra === 0 ? undefined : { kind: "ending", mark: extra > 0 ? "extra" : "short", offset: end - 1 };
}
