import type { Figure } from "../../model/result.ts";
import { type Colors, oneLine, wrapped } from "./layout.ts";

/** A judge's grid, with its legend under it. */
export function figureLines({ rows, columnLabels, legend }: Figure, colors: Colors): string[] {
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
