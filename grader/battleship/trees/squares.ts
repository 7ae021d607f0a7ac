// Squares and fleets, from Python literals.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { decodeSavedText } from "../../intake/encoding.ts";
import { tupleItems, type Value } from "../../model/value.ts";
import { UsageError } from "../../support/errors.ts";
import { literalOrError, PythonSyntaxError } from "../../syntax/statement.ts";
import type { Fleet, Square } from "../rules/board.ts";
import { fleetIn, readSquare } from "../rules/read-square.ts";

/** A list, tuple or set of ships, or a dict of them by name, as a fleet. */
export function asFleet(value: Value): Fleet | undefined {
  const ships = Object(value).dict?.map(([, ship]: Value[]) => ship) ?? value;
  return fleetIn(ships, (items) => Object(items).set ?? tupleItems(items, "javascript"));
}

function flagValue<Shape>(text: string, convert: (value: Value) => Shape | undefined, demand: string): Shape {
  const value = literalOrError(text.trim());
  const shape = value instanceof PythonSyntaxError ? undefined : convert(value);
  if (shape) return shape;
  throw new UsageError(`${demand}${value instanceof PythonSyntaxError ? ` (${value.message})` : ""}.`);
}

/** The square that `--first` gives. */
export const readFirstShot = (text: string): Square =>
  flagValue(text, (value) => readSquare(value, "javascript"), '--first must be a square, such as "(6, 1)"');

/** The fleet that `--fleet` gives: a Python literal, or a file that holds one. */
export async function readFleet(textOrPath: string): Promise<Fleet> {
  const text = existsSync(textOrPath) ? decodeSavedText(await readFile(textOrPath)) : textOrPath;
  const demand =
    '--fleet must be a list of ships, such as "[[(0, 0), (1, 0)], [(4, 2), (4, 3)]]", or a file that holds one';
  return flagValue(text.replaceAll("\r", "").replace(/^\w+ *(:.*)?=/m, ""), asFleet, demand);
}
