// Cuts expected and actual output down to a window around their first difference.

import type { Failure } from "../../model/failure.ts";
import { normalized } from "../../model/whitespace.ts";
import { clipped } from "../../support/wording.ts";
import { characterName, SPACE_MARK, visible } from "./visible.ts";

/** One line, ready to show. `at` is the character that differs, and is empty on other lines. */
export interface Line {
  before: string;
  at: string;
  after: string;
}

/** Two outputs, line by line. A side that has ended has no line. */
export interface Comparison {
  /** Where they first differ, and how. */
  summary: string;
  /** What to call the student's side. */
  title: string;
  rows: { number: number; expected?: Line; actual?: Line; isFirstDifference: boolean }[];
  /** What the marks mean, and what was left out. */
  footnotes: string[];
}

const MOST_LINES = 9;
const LINES_AROUND = 2;
const MOST_COLUMNS = 64;
const NEWLINE_MARK = "↵";

/** The comparison for a failure of printed output, if that is what it is and something was printed. */
export function comparisonOf({ expected, actual, difference, stream }: Failure): Comparison | undefined {
  if (!difference || expected === undefined || !actual) return undefined;
  const { line, column, whitespaceOnly } = difference;
  const [wanted, got] = [linesOf(expected), linesOf(actual)];
  const total = Math.max(wanted.length, got.length);
  const first = total <= MOST_LINES ? 1 : Math.max(1, Math.min(line, total) - LINES_AROUND);
  const last = total <= MOST_LINES ? total : Math.min(total, first + 2 * LINES_AROUND);
  const start = column <= MOST_COLUMNS - 8 ? 0 : column - MOST_COLUMNS / 2;
  // Under a loose whitespace policy the two may be out of step, and then only the actual side has a known place.
  const inStep = textBefore(wanted, line, column) === textBefore(got, line, column);

  const rows: Comparison["rows"] = [];
  for (let number = first; number <= last; number += 1) {
    const isFirstDifference = number === line;
    const shown = (text: string[] | undefined, isMarked: boolean): Line | undefined =>
      text === undefined ? undefined : lineOf(text, start, isMarked ? column - 1 : -1, whitespaceOnly);
    rows.push({
      number,
      expected: shown(wanted[number - 1], isFirstDifference && inStep),
      actual: shown(got[number - 1], isFirstDifference),
      isFirstDifference,
    });
  }

  const nameAt = (lines: string[][]): string =>
    lines[line - 1]?.[0] === "\n" ? "an empty line" : characterName(lines[line - 1]?.[column - 1]);
  const how = inStep ? `: expected ${nameAt(wanted)}, got ${nameAt(got)}` : "";
  const summary = `First difference at line ${line}, column ${column}${how}.`;
  const footnotes = [
    ...legendOf(rows),
    ...(last - first + 1 < total ? [`Only lines ${first} to ${last} of ${total} are shown.`] : []),
  ];
  return {
    summary: whitespaceOnly ? `Only whitespace differs. ${summary}` : summary,
    title: stream === "file" ? "Your file" : "Your output",
    rows,
    footnotes,
  };
}

/** For output that lacks a piece of several lines, the first of them that is nowhere in it. */
export function absentLineOf({ kind, expected = "", actual, difference }: Failure): string | undefined {
  const wanted = expected.trimEnd().split("\n");
  // The line could be in the part of a long output that was cut off.
  if (kind !== "output" || difference || wanted.length < 2 || !actual || actual.endsWith("…"))
    return undefined;
  // Spacing is left out, so that the line is absent under every whitespace policy.
  const printed = normalized(actual, "all");
  const absent = wanted.find((line) => !printed.includes(normalized(line, "all")));
  return absent && visible(clipped(absent.trimEnd(), MOST_COLUMNS));
}

/** A line's whole text. */
export const lineText = (line: Line | undefined): string => (line ? line.before + line.at + line.after : "");

/** Each line's characters, with its line break. */
const linesOf = (text: string): string[][] => (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => [...line]);

const textBefore = (lines: string[][], line: number, column: number): string =>
  [...lines.slice(0, line - 1), lines[line - 1]?.slice(0, column - 1) ?? []].flat().join("");

function lineOf(line: string[], start: number, marked: number, whitespaceOnly: boolean): Line {
  const body = line.filter((character) => character !== "\n");
  const kept = marked >= 0 && whitespaceOnly ? -1 : body.findLastIndex((character) => character.trim());
  const characters = body.map((character, at) => (character === " " && at > kept ? SPACE_MARK : character));
  if (body.length < line.length && (body.length === 0 || marked >= body.length))
    characters.push(NEWLINE_MARK);
  const end = start + MOST_COLUMNS;
  const [head, tail] = [start > 0 ? "…" : "", characters.length > end ? "…" : ""];
  const part = (from: number, to: number): string => visible(characters.slice(from, to).join(""));
  if (marked < 0) return { before: head + part(start, end) + tail, at: "", after: "" };
  const at = part(marked, marked + 1).replace(" ", SPACE_MARK);
  return { before: head + part(start, marked), at, after: part(marked + 1, end) + tail };
}

function legendOf(rows: Comparison["rows"]): string[] {
  const text = rows.map(({ expected, actual }) => lineText(expected) + lineText(actual)).join("");
  return [
    ...(text.includes(SPACE_MARK) ? [`${SPACE_MARK} is a space.`] : []),
    ...(text.includes(NEWLINE_MARK) ? [`${NEWLINE_MARK} is the end of a line.`] : []),
  ];
}
