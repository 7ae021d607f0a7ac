import type { Position } from "./ship.ts";

/** Draws a square grid with its border and axes, highest y first. No line ends in a space. */
export function drawGrid(size: number, symbolAt: (position: Position) => string): string {
  const indices = Array.from({ length: size }, (_, index) => index);
  const labelWidth = String(size - 1).length;
  const across = (cell: (x: number) => string | number) => indices.map(cell).join(" ");

  const border = `${" ".repeat(labelWidth)} +${"-".repeat(2 * size + 1)}+`;
  const rows = indices
    .toReversed()
    .map((y) => `${String(y).padStart(labelWidth)} | ${across((x) => symbolAt([x, y]))} |`);

  const indent = " ".repeat(labelWidth + 3);
  const tens = indent + across((x) => (x < 10 ? " " : Math.floor(x / 10)));
  const units = indent + across((x) => x % 10);
  const axis = size > 10 ? [tens, units] : [units];

  return [border, ...rows, border, ...axis].join("\n");
}
