const BAR_WIDTH = 20;
const COLUMN_WIDTH = 34;
const LABEL_WIDTH = 9;
const MOST_ROWS = 12;

/** The shots to win in each game of one player. */
export interface Series {
  name: string;
  shots: readonly number[];
}

/** Means and histograms side by side, on one scale. */
export function histograms(series: readonly Series[]): string[] {
  const all = [...new Set(series.flatMap(({ shots }) => shots))];
  const [least, most] = [Math.min(...all), Math.max(...all)];
  // Rows end on multiples of their width, so the last possible one ends at 64.
  const width = [1, 2].find((size) => (most - least) / size < MOST_ROWS - 1) ?? 4;
  const rowOf = (count: number): number => Math.ceil(count / width);
  const rows = Array.from({ length: rowOf(most) - rowOf(least) + 1 }, (_, index) => rowOf(least) + index);
  const shares = series.map(({ shots }) =>
    rows.map((row) => shots.filter((count) => rowOf(count) === row).length / shots.length),
  );
  const tallest = Math.max(...shares.flat());

  const line = (label: string, cells: readonly string[]): string =>
    `  ${label.padEnd(LABEL_WIDTH)}${cells.map((cell) => cell.padEnd(COLUMN_WIDTH)).join("")}`.trimEnd();
  const bars = rows.map((row, index) =>
    line(
      width === 1 ? String(row) : `${(row - 1) * width + 1}-${row * width}`,
      shares.map((column) => bar(column[index] ?? 0, tallest)),
    ),
  );
  return [line("shots", series.map(summary)), ...bars];
}

function summary({ name, shots }: Series): string {
  const mean = shots.reduce((sum, count) => sum + count, 0) / shots.length;
  const squares = shots.reduce((sum, count) => sum + (count - mean) ** 2, 0);
  const spread = shots.length > 1 ? `, SD ${Math.sqrt(squares / (shots.length - 1)).toFixed(1)}` : "";
  return `${name}: mean ${mean.toFixed(1)}${spread}`;
}

function bar(share: number, tallest: number): string {
  if (share === 0) return "";
  const percent = share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
  return `${percent.padStart(4)} ${"█".repeat(Math.round((share / tallest) * BAR_WIDTH))}`;
}
