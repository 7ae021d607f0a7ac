import type { Failure, Figure } from "../../model/failure.ts";
import type { CaseResult, SectionResult } from "../../model/result.ts";
import { printable } from "../../support/wording.ts";
import { absentLineOf, comparisonOf } from "../digest/comparison.ts";
import { codeExcerpt, proseExcerpt, traceExcerpt, valueExcerpt } from "../digest/excerpts.ts";
import { blockedText, hintOf } from "../digest/failures.ts";
import { comparisonLines } from "./comparison-text.ts";
import { type Colors, colorsOf, indented, oneLine, paragraphs, type TextOptions, wrapped } from "./lines.ts";

/** One failure, explained, with no newline at the end. */
export function failureText(failure: Failure, options: TextOptions = {}): string {
  return failureLines(failure, colorsOf(options)).join("\n");
}

/** Why a case did not pass, with what blocked it and its hint. Empty for a case that has no failure to show. */
export function caseLines(outcome: CaseResult, colors: Colors): string[] {
  const { failure, blockedBy } = outcome;
  if (!failure) return [];
  const hint = hintOf(outcome);
  return paragraphs(
    blockedBy ? wrapped(`This case ${blockedText(blockedBy.name)}`) : [],
    failureLines(failure, colors),
    hint ? wrapped(hint, "Hint: ").map(colors.cyan) : [],
  );
}

/** The same as plain text, under the place in the handout, for a format that has an entry for each case. */
export function caseText(section: SectionResult, outcome: CaseResult): string {
  const lines = caseLines(outcome, colorsOf({}));
  if (lines.length === 0)
    return "This hidden case did not pass. Hidden cases try the same things on other data.";
  return paragraphs(lines, section.handout ? wrapped(section.handout, "Handout: ") : []).join("\n");
}

/** One failure, explained, line by line. */
export function failureLines(failure: Failure, colors: Colors): string[] {
  const code = codeExcerpt(failure).flatMap((line) => printable(line).split("\n"));
  const trace = traceExcerpt(failure).flatMap(({ place, source }) => [
    colors.bold(oneLine(place)),
    ...(source ? [`  ${oneLine(source)}`] : []),
  ]);
  const comparison = comparisonOf(failure);
  const absent = absentLineOf(failure);
  return paragraphs(
    wrapped(proseExcerpt(failure.reason)),
    code.length > 0 ? [colors.dim("To see it yourself, run:"), ...indented(code)] : [],
    comparison ? comparisonLines(comparison, colors) : valueLines(failure, colors),
    absent ? ["This line is not in your output:", ...indented([absent])] : [],
    failure.figure ? indented(figureLines(failure.figure, colors)) : [],
    trace.length > 0 ? [colors.dim("In your code:"), ...indented(trace)] : [],
    failure.advice ? wrapped(proseExcerpt(failure.advice)).map(colors.cyan) : [],
  );
}

function valueLines({ expected, actual }: Failure, colors: Colors): string[] {
  return [
    ...(expected === undefined ? [] : wrapped(valueExcerpt(expected), "Expected: ").map(colors.green)),
    ...(actual === undefined ? [] : wrapped(valueExcerpt(actual), "Actual:   ").map(colors.red)),
  ];
}

/** A judge's grid, with its legend under it. */
function figureLines({ rows, columnLabels, legend }: Figure, colors: Colors): string[] {
  const tones = {
    good: colors.green,
    bad: (text: string) => colors.bold(colors.red(text)),
    muted: colors.dim,
  };
  const labelWidth = Math.max(0, ...rows.map(({ label }) => label.length));
  const cellWidth = Math.max(1, ...columnLabels.map((label) => label.length));
  const painted = (symbol: string, width: number): string => {
    const tone = legend.find((entry) => entry.symbol === symbol)?.tone;
    const text = oneLine(symbol).padStart(width);
    return tone ? tones[tone](text) : text;
  };
  const grid = rows.map(({ label, cells }) => {
    const squares = cells.map((symbol) => painted(symbol, cellWidth)).join(" ");
    return `${colors.dim(oneLine(label).padStart(labelWidth))}  ${squares}`;
  });
  const axis = columnLabels.map((label) => oneLine(label).padStart(cellWidth)).join(" ");
  const key = legend.flatMap(({ symbol, meaning }) =>
    wrapped(meaning, "     ").map((line, index) =>
      index ? line.slice(2) : painted(symbol, 1) + line.slice(3),
    ),
  );
  return [...grid, `${" ".repeat(labelWidth)}  ${colors.dim(axis)}`, "", ...key];
}
