import type { Failure, Figure } from "../../model/failure.ts";
import { printable } from "../../support/wording.ts";
import { absentLineOf, comparisonOf } from "../digest/comparison.ts";
import { codeExcerpt, proseExcerpt, traceExcerpt, valueExcerpt } from "../digest/excerpts.ts";
import { comparisonLines } from "./comparison-text.ts";
import { type Colors, colorsOf, indented, oneLine, type TextOptions, wrapped } from "./lines.ts";

/** One failure, explained, with no newline at the end. */
export function failureText(failure: Failure, options: TextOptions = {}): string {
  const colors = colorsOf(options);
  const opening = [
    ...wrapped(proseExcerpt(failure.reason)),
    ...(failure.code.length > 0 ? [colors.dim("To see it yourself, run:")] : []),
  ];
  return [...opening, ...failureLines({ ...failure, reason: "" }, colors)].join("\n");
}

/** The code that reproduces a failure, and then what went wrong in it. */
export function failureLines(failure: Failure, colors: Colors, margin = 2): string[] {
  const code = codeExcerpt(failure).flatMap((line) => printable(line).split("\n"));
  const trace = traceExcerpt(failure).flatMap(({ place, source }) => [
    colors.bold(oneLine(place)),
    ...(source ? [`  ${oneLine(source)}`] : []),
  ]);
  const comparison = comparisonOf(failure);
  const absent = absentLineOf(failure);
  const prose = (text: string | undefined): string[] => (text ? wrapped(proseExcerpt(text), "", margin) : []);
  return [
    ...indented(code),
    ...prose(failure.reason),
    ...(comparison ? comparisonLines(comparison, colors) : valueLines(failure, colors, margin)),
    ...(absent ? ["This line is not in your output:", ...indented([absent])] : []),
    ...(failure.figure ? indented(figureLines(failure.figure, colors)) : []),
    ...(trace.length > 0 ? [colors.dim("In your code:"), ...indented(trace)] : []),
    ...prose(failure.advice).map(colors.cyan),
  ];
}

function valueLines({ expected, actual }: Failure, colors: Colors, margin: number): string[] {
  return [
    ...(expected === undefined
      ? []
      : wrapped(valueExcerpt(expected), "Expected: ", margin).map(colors.green)),
    ...(actual === undefined ? [] : wrapped(valueExcerpt(actual), "Actual:   ", margin).map(colors.red)),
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
