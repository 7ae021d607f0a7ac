import { type Comparison, type Line, lineText } from "../digest/comparison.ts";
import { type Colors, indented, paragraphs, WIDTH, wrapped } from "./lines.ts";

type Side = "expected" | "actual";
type LinePair = Comparison["rows"][number];

const GAP = 4;

/** Expected beside actual where both fit, else one above the other. */
export function comparisonLines({ summary, title, rows, footnotes }: Comparison, colors: Colors): string[] {
  const names = { expected: "Expected", actual: title };
  const margin = String(rows.at(-1)?.number ?? 1).length + 4;
  const widthOf = (side: Side): number =>
    Math.max(names[side].length, ...rows.map((row) => plainCell(row, side).length));
  const [left, right] = [widthOf("expected"), widthOf("actual")];

  const table = (sides: Side[]): string[] => {
    const joined = (cells: { text: string; length: number }[]): string =>
      cells.map(({ text, length }) => text + " ".repeat(Math.max(0, left + GAP - length))).join("");
    const titles = sides.map((side) => ({ text: colors.bold(names[side]), length: names[side].length }));
    const body = rows.flatMap((row) => {
      const label = `${row.isFirstDifference ? ">" : " "} ${row.number}`.padStart(margin - 2);
      const cells = sides.map((side) => ({
        text: cell(row, side, colors),
        length: plainCell(row, side).length,
      }));
      const line = `${colors.dim(label)}  ${joined(cells)}`;
      if (!row.isFirstDifference) return [line];
      return [line, " ".repeat(margin) + joined(sides.map((side) => caret(row[side], side, colors)))];
    });
    return [" ".repeat(margin) + joined(titles), ...body].map((line) => line.trimEnd()).filter(Boolean);
  };

  const fitsBeside = 3 + margin + left + GAP + right <= WIDTH;
  const tables = fitsBeside ? [table(["expected", "actual"])] : [table(["expected"]), table(["actual"])];
  const notes = footnotes.length > 0 ? indented(wrapped(footnotes.join(" "))).map(colors.dim) : [];
  return [...wrapped(summary, "", 3), ...paragraphs(...tables), ...notes];
}

function plainCell(row: LinePair, side: Side): string {
  return row[side] || !row.isFirstDifference ? lineText(row[side]) : "(no line)";
}

function cell(row: LinePair, side: Side, colors: Colors): string {
  const line = row[side];
  if (!line?.at) return plainCell(row, side);
  return (
    line.before + colors.inverse((side === "expected" ? colors.green : colors.red)(line.at)) + line.after
  );
}

function caret(line: Line | undefined, side: Side, colors: Colors): { text: string; length: number } {
  if (!line || (side === "expected" && !line.at)) return { text: "", length: 0 };
  const column = [...line.before].length;
  return {
    text: " ".repeat(column) + (side === "expected" ? colors.green : colors.red)("^"),
    length: column + 1,
  };
}
