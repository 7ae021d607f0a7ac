import { type Comparison, lineText } from "../digest/comparison.ts";
import { type Colors, indented, paragraphs, WIDTH, wrapped } from "./lines.ts";

/** A line of one side, as it is shown, and how wide that is without its colours. */
type Cell = [text: string, width: number];

const GAP = 4;

/** Expected beside actual where both fit, else one above the other. */
export function comparisonLines({ summary, title, rows, footnotes }: Comparison, colors: Colors): string[] {
  const labels = rows.flatMap((row) => (row.isFirstDifference ? [`> ${row.number}`, ""] : `${row.number}`));
  const margin = String(rows.at(-1)?.number ?? 1).length + 2;
  const column = (side: "expected" | "actual", name: string, paint: Colors["red"]): Cell[] => [
    [colors.bold(name), name.length],
    ...rows.flatMap(({ [side]: line, isFirstDifference }): Cell[] => {
      const text = line || !isFirstDifference ? lineText(line) : "(no line)";
      const plain: Cell = [text, text.length];
      if (!isFirstDifference) return [plain];
      if (!line || (side === "expected" && !line.at)) return [plain, ["", 0]];
      const at = [...line.before].length;
      const marked = line.before + colors.inverse(paint(line.at)) + line.after;
      return [
        [marked, text.length],
        [" ".repeat(at) + paint("^"), at + 1],
      ];
    }),
  ];
  const sides = [column("expected", "Expected", colors.green), column("actual", title, colors.red)];
  const [left = 0, right = 0] = sides.map((cells) => Math.max(...cells.map(([, width]) => width)));
  const padded = ([text, width]: Cell = ["", 0]): string =>
    text + " ".repeat(Math.max(0, left + GAP - width));
  const table = (columns: Cell[][]): string[] =>
    ["", ...labels]
      .map((label, at) =>
        `${colors.dim(label.padStart(margin))}  ${columns.map((cells) => padded(cells[at])).join("")}`.trimEnd(),
      )
      .filter(Boolean);

  const tables = margin + left + GAP + right + 5 <= WIDTH ? [sides] : sides.map((side) => [side]);
  const notes = footnotes.length > 0 ? indented(wrapped(footnotes.join(" "))).map(colors.dim) : [];
  return [...wrapped(summary, "", 3), ...paragraphs(...tables.map(table)), ...notes];
}
