import { showValue } from "../../model/show-value.ts";
import { type Language, tupleItems, typeName, type Value } from "../../model/value.ts";
import { clipped } from "../../support/wording.ts";
import type { Fleet, Square } from "./board.ts";

/** The square that a returned value stands for, if it is a tuple of two ints. */
export function readSquare(value: Value, language: Language): Square | undefined {
  const items = tupleItems(value, language);
  if (items?.length !== 2) return undefined;
  const [x, y] = items;
  return typeof x === "number" && typeof y === "number" ? [x, y] : undefined;
}

/** The ships that a value stands for, taking lists and tuples alike. `itemsOf` may take other collections too. */
export function fleetIn(
  value: Value,
  itemsOf = (items: Value) => tupleItems(items, "javascript"),
): Fleet | undefined {
  const ships = itemsOf(value)?.map((ship) =>
    itemsOf(ship)?.map((square) => readSquare(square, "javascript")),
  );
  return ships?.length && ships.every((ship) => ship?.length && ship.every(Boolean))
    ? (ships as Fleet)
    : undefined;
}

/** A returned value as Python source, short enough for a report. */
export const showReturned = (value: Value): string => clipped(showValue(value), 300);

/** What to do about a function that returned nothing useful, if this value is such a one. */
export function unfinishedAdvice(value: Value): string | undefined {
  if (value === null) {
    return "None is not an answer here. Check that every path through the function returns one: printing is not returning.";
  }
  if (typeName(value) === "ellipsis") return "Replace the starter's `return ...` with your own code.";
  return undefined;
}

/** What to do about a value that should have been a square. */
export function squareAdvice(value: Value, language: Language): string | undefined {
  if (Array.isArray(value) && value.length === 2 && value.every((item) => typeof item === "number")) {
    return "That is a list, and a square is a tuple: write (x, y) with round brackets, not [x, y].";
  }
  const types = tupleItems(value, language)?.map(typeName) ?? [];
  if (types.includes("float")) return "Coordinates are ints. Use // to divide: / always gives a float.";
  if (types.includes("Outcome")) return "Give only the (x, y) part, without an outcome.";
  return unfinishedAdvice(value);
}
