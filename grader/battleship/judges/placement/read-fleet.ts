import { type Language, tupleItems, type Value } from "../../../model/value.ts";
import type { Fleet, Square } from "../../rules/board.ts";
import { readSquare } from "../../rules/read-square.ts";

/** The items of a list or a tuple. */
export function itemsOf(value: Value): Value[] | undefined {
  return Array.isArray(value) ? value : tupleItems(value, "python");
}

/** The ships that a value stands for, taking lists and tuples alike, so that a slip in types is charged once. */
export function readFleet(value: Value): Fleet | undefined {
  const fleet: Square[][] = [];
  for (const item of itemsOf(value) ?? []) {
    const ship = itemsOf(item)?.map((square) => readSquare(square, "javascript"));
    if (!ship?.length || !ship.every((square) => square !== undefined)) return undefined;
    fleet.push(ship);
  }
  return fleet.length > 0 ? fleet : undefined;
}

/** The first part of a returned fleet that is not of its due type, with what was due. */
export function mistypedPart(value: Value, language: Language): { part: Value; due: string } | undefined {
  if (!Array.isArray(value) || value.length === 0) return { part: value, due: "a list of ships" };
  for (const ship of value) {
    if (!Array.isArray(ship) || ship.length === 0) return { part: ship, due: "a ship (a list of squares)" };
    const part = ship.find((square) => !readSquare(square, language));
    if (part !== undefined) return { part, due: "a square (a tuple of two ints)" };
  }
  return undefined;
}
