// What all of an input's known values have in common. The handout has probably promised it.
import { showValue } from "../model/show-value.ts";
import type { Value } from "../model/value.ts";
import { itemsOf } from "./near-values.ts";

type Habit = (items: readonly Value[]) => boolean;

const numberOf = (value: Value): number => Number(Object(value).float ?? value);

const inOrder =
  (sign: number): Habit =>
  (items) =>
    items.slice(1).every((item, index) => {
      const before = items[index] as Value;
      const isText = typeof item === "string" && typeof before === "string";
      return (
        sign * (isText ? Number(item > before) - Number(item < before) : numberOf(item) - numberOf(before)) >=
        0
      );
    });

const HABITS: Habit[] = [
  inOrder(1),
  inOrder(-1),
  (items) => new Set(items.map(showValue)).size === items.length,
  (items) => new Set(items.map((item) => itemsOf(item).length)).size <= 1,
];

/** Two items are in some order by chance. */
const LEAST_EVIDENCE = 3;

/** Tells whether a value is sorted, free of repeats and rectangular wherever all those `seen` are, field by field too. */
export function habitsOf(seen: readonly Value[]): (value: Value) => boolean {
  const lists = seen.map(itemsOf);
  if (lists.every(({ length }) => length < LEAST_EVIDENCE)) return () => true;
  const fields = itemsOf(lists.flat()[0] ?? null).map((_, index) => index);
  const ofFields = fields.flatMap((field) =>
    HABITS.map(
      (habit): Habit =>
        (items) =>
          habit(items.map((item) => itemsOf(item)[field] ?? null)),
    ),
  );
  const kept = [...HABITS, ...ofFields].filter((habit) => lists.every(habit));
  return (value) => kept.every((habit) => habit(itemsOf(value)));
}
