import type { Figure } from "../../model/failure.ts";
import { BOARD_SIZE, indexOf, isOnBoard, type Square } from "./board.ts";

/** Squares that share one symbol in a figure. */
export type Layer = Figure["legend"][number] & { squares: readonly Square[] };

/** The board with each layer drawn over those before it. The legend lists only what can be seen. */
export function drawBoard(layers: readonly Layer[]): Figure {
  const cells: string[] = Array(BOARD_SIZE ** 2).fill(".");
  for (const { squares, symbol } of layers) {
    for (const square of squares.filter(isOnBoard)) cells[indexOf(square)] = symbol;
  }
  const labels = Array.from({ length: BOARD_SIZE }, (_, index) => String(index));
  return {
    rows: labels.map((label, y) => ({ label, cells: cells.slice(y * BOARD_SIZE, (y + 1) * BOARD_SIZE) })),
    columnLabels: labels,
    legend: layers.filter(({ symbol }) => cells.includes(symbol)).map(({ squares: _, ...entry }) => entry),
  };
}
