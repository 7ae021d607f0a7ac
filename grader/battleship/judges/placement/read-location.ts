import { type Language, tupleItems, type Value } from "../../../model/value.ts";
import { ALL_SQUARES, BOARD_SIZE, type Square } from "../../rules/board.ts";
import { readSquare, squareAdvice, unfinishedAdvice } from "../../rules/read-square.ts";
import { itemsOf } from "./read-fleet.ts";

/** An answer of `choose_orientation_and_location`. */
export interface Location {
  vertical: boolean;
  topLeft: Square | null;
}

/** Whether a ship of this size can go anywhere on the board. */
export const canFit = (size: number): boolean => size >= 1 && size <= BOARD_SIZE;

/** The top-left squares at which a ship fits. */
export function legalTopLefts(size: number, vertical: boolean): Square[] {
  return ALL_SQUARES.filter((square) => square[vertical ? 1 : 0] + size <= BOARD_SIZE);
}

/** The location that a value stands for, taking 1 for True and a list for a tuple, so that such a slip is charged once. */
export function readLocation(value: Value): Location | undefined {
  const items = itemsOf(value);
  if (items?.length !== 2) return undefined;
  const [orientation, coords = null] = items;
  if (coords === null) return { vertical: orientation === true, topLeft: null };
  const topLeft = readSquare(coords, "javascript");
  const isOrientation = typeof orientation === "boolean" || orientation === 0 || orientation === 1;
  return topLeft && isOrientation ? { vertical: Boolean(orientation), topLeft } : undefined;
}

/** What to do about an answer whose types are not the handout's. Gives nothing if they are. */
export function locationTypeAdvice(value: Value, language: Language): string | undefined {
  const items = tupleItems(value, language);
  if (items?.length !== 2) {
    const pair = "Return a tuple of two things, (orientation, coords), also when coords is None.";
    return [unfinishedAdvice(value), pair].filter(Boolean).join(" ");
  }
  const [orientation, coords = null] = items;
  if (typeof orientation !== "boolean") {
    return "The orientation comes first, and is always True or False themselves: not 1, 0, None or a string.";
  }
  if (coords === null || readSquare(coords, language)) return undefined;
  return squareAdvice(coords, language) ?? "The location comes second, as an (x, y) tuple of two ints.";
}
