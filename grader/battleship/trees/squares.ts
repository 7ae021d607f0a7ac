// Squares and fleets, from Python literals.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Value } from "../../model/value.ts";
import { decodeText } from "../../suite/decode-text.ts";
import { UsageError } from "../../support/errors.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import type { Fleet, Square } from "../rules/board.ts";

/** The items of a list, tuple or set. */
function itemsOf(value: Value): Value[] | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  return Array.isArray(value)
    ? value
    : "tuple" in value
      ? value.tuple
      : "set" in value
        ? value.set
        : undefined;
}

function every<Item>(
  values: Value[] | undefined,
  convert: (value: Value) => Item | undefined,
): Item[] | undefined {
  const items = values?.map(convert);
  return items?.length && items.every((item) => item !== undefined) ? items : undefined;
}

/** A pair of whole numbers as a square. */
export function asSquare(value: Value): Square | undefined {
  const [x, y, ...rest] = itemsOf(value) ?? [];
  return typeof x === "number" && typeof y === "number" && rest.length === 0 ? [x, y] : undefined;
}

/** A list of ships, or a dict of them by name, as a fleet. */
export function asFleet(value: Value): Fleet | undefined {
  const isDict = typeof value === "object" && value !== null && "dict" in value;
  return every(isDict ? value.dict.map(([, ship]) => ship) : itemsOf(value), (ship) =>
    every(itemsOf(ship), asSquare),
  );
}

function flagValue<Shape>(
  flag: string,
  text: string,
  convert: (value: Value) => Shape | undefined,
  wanted: string,
): Shape {
  const value = literalOrError(text.trim());
  const shape = value instanceof PythonSyntaxError ? undefined : convert(value);
  if (shape) return shape;
  throw new UsageError(
    `${flag} must be ${wanted}${value instanceof PythonSyntaxError ? ` (${value.message})` : ""}.`,
  );
}

/** The square that `--first` gives. */
export const readFirstShot = (text: string): Square =>
  flagValue("--first", text, asSquare, 'a square, such as "(6, 1)"');

/** The fleet that `--fleet` gives: a Python literal, or a file that holds one. */
export async function readFleet(textOrPath: string): Promise<Fleet> {
  const saved = existsSync(textOrPath)
    ? decodeText(textOrPath, await readFile(textOrPath), () => {})
    : undefined;
  const text = (saved ?? textOrPath).replace(/^\w+ *(:.*)?=/m, "");
  return flagValue(
    "--fleet",
    text,
    asFleet,
    'a list of ships, such as "[[(0, 0), (1, 0)], [(4, 2), (4, 3)]]", or a file that holds one',
  );
}
