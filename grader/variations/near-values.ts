// The values that may stand in for one of a case's inputs.

import { floatOf } from "../engine/recording/floats.ts";
import type { Value } from "../model/value.ts";
import type { Landmarks } from "./landmarks.ts";

/**
 * How far a varied input may go from those of the existing cases, which are all that we know of the handout.
 * `known`: what another case gives in the same place, or a whole number close by.
 * `near`: a small change at any depth, which keeps a number's sign and a list's habits, and leaves nothing empty.
 * `landmark`: a number or word that is written in the code, in place of one at any depth.
 * `edge`: also zero, the other sign, and nothing at all.
 */
export const REACHES = ["known", "near", "landmark", "edge"] as const;

/** One of those. */
export type Reach = (typeof REACHES)[number];

/** A reach, with the landmarks that it may go to. */
export interface Range {
  reach: Reach;
  landmarks: Landmarks;
}

/** Only so many items, lines or words of one input are varied. */
const MOST_PARTS = 12;

/** Other values for an argument. `seen` are those that the cases give in its place. */
export function otherValues(value: Value, seen: readonly Value[], range: Range): Value[] {
  if (range.reach === "known" && typeof value !== "number") return [...seen];
  return [...(range.reach === "landmark" ? [] : seen), ...changed(value, seen, range)];
}

/** Other texts for typed input, a program's argument or a file. Lines are its items, and numbers stay numbers. */
export function otherTexts(text: string, seen: readonly string[], range: Range): string[] {
  const numbers = seen.flatMap((one) => [...one.matchAll(NUMBER)].map(([digits]) => numberIn(digits)));
  const renumbered = [...text.matchAll(NUMBER)]
    .slice(0, MOST_PARTS)
    .flatMap(({ 0: digits, index }) =>
      changed(numberIn(digits), numbers, range).map(
        (other) => text.slice(0, index) + (Object(other).float ?? other) + text.slice(index + digits.length),
      ),
    );
  const others = [...(range.reach === "landmark" ? [] : seen), ...renumbered];
  if (range.reach === "known") return others;
  const linesOf = (one: string): string[] => one.replace(/\n$/, "").split("\n");
  const reword = (line: string): string[] => (/^[-\d.\s]+$/.test(line) ? [] : strings(line, range));
  if (!text.includes("\n")) return [...others, ...reword(text)];
  const rewritten = rearranged(linesOf(text), seen.flatMap(linesOf), range, reword);
  return [...others, ...rewritten.map((lines) => lines.map((line) => `${line}\n`).join(""))];
}

const NUMBER = /(?<![\w.])-?(?:0|[1-9]\d{0,11})(?:\.\d+)?(?![\w.])/g;
const numberIn = (digits: string): Value => (digits.includes(".") ? { float: digits } : Number(digits));

function changed(value: Value, seen: readonly Value[], range: Range): Value[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "string") return strings(value, range);
  if (typeof value === "number") return numbers(value, [], seen, range).filter(Number.isSafeInteger);
  if (value === null) return [];
  const items = seen.flatMap(itemsOf);
  const change = (item: Value): Value[] => changed(item, items, range);
  if (Array.isArray(value)) return rearranged(value, items, range, change);
  if ("tuple" in value) {
    // Tuples of one length are records, whose fields keep their places.
    const isRecord = new Set(seen.map((one) => itemsOf(one).length)).size <= 1;
    const others = isRecord
      ? eachChanged(value.tuple, change)
      : rearranged(value.tuple, items, range, change);
    return others.map((tuple) => ({ tuple }));
  }
  if ("set" in value) return rearranged(value.set, items, range, change).map((set) => ({ set }));
  if ("float" in value && /\d/.test(value.float)) {
    const float = Number(value.float);
    const others = numbers(float, [float / 2, float / 3, float + 0.25, float * 10], seen, range);
    return others.map((other) => floatOf(Number(other.toPrecision(range.reach === "landmark" ? 12 : 6))));
  }
  if (!("dict" in value)) return [];
  const changeEntry = ([key, item]: [Value, Value]) =>
    change(item).map((other): [Value, Value] => [key, other]);
  const entries = seen.flatMap((one): [Value, Value][] => Object(one).dict ?? []);
  return rearranged(value.dict, entries, range, changeEntry).map((dict) => ({ dict }));
}

/** What a collection holds. Of a dict, its values. */
export function itemsOf(value: Value): Value[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value;
  if ("dict" in value) return value.dict.map(([, item]) => item);
  return "tuple" in value ? value.tuple : "set" in value ? value.set : [];
}

/** Short of `edge`, a number has a sign that some case gives it. */
function numbers(
  number: number,
  fractions: number[],
  seen: readonly Value[],
  { reach, landmarks }: Range,
): number[] {
  const close = [1, -1, 2, -2, 3, -3].map((step) => number + step);
  const further = [
    1,
    2,
    10,
    100,
    number * 2,
    number * 10,
    number + 7,
    number + 100,
    Math.trunc(number / 2) + 0,
  ];
  if (reach === "edge") return [...fractions, 0, -1, 0 - number, ...close, ...further];
  const signs = new Set(seen.map((one) => Math.sign(Number(Object(one).float ?? one))));
  const others =
    reach === "landmark" ? landmarks.numbers : [...fractions, ...close, ...(reach === "near" ? further : [])];
  return others.filter((other) => signs.has(Math.sign(other)));
}

function strings(text: string, range: Range): string[] {
  if (range.reach === "landmark") return range.landmarks.strings.filter(Boolean);
  const letters = [...text];
  const words = text.split(" ");
  return [
    ...rearranged(letters, [], range, () => []).map((others) => others.join("")),
    ...(words.length > 1 ? rearranged(words, [], range, () => []).map((others) => others.join(" ")) : []),
    ...[text.toUpperCase(), text.toLowerCase(), text.replace(/\p{Ll}/u, (letter) => letter.toUpperCase())],
    ...(range.reach === "edge" ? [` ${text}`, `${text} `, `${text}!`, text.replace(" ", "  ")] : []),
  ];
}

/** The items with one dropped, repeated, added or changed, or in another order. */
function rearranged<Item>(
  items: readonly Item[],
  seen: readonly Item[],
  { reach }: Range,
  change: (item: Item) => Item[],
): Item[][] {
  if (reach === "landmark") return eachChanged(items, change);
  const some = items.slice(0, MOST_PARTS);
  return [
    [],
    items.slice(0, 1),
    items.toReversed(),
    [...items.slice(1), ...items.slice(0, 1)],
    [...items, ...items],
    ...some.flatMap((item, index) => [
      items.toSpliced(index, 1),
      items.toSpliced(index, 0, item),
      [...items, item],
    ]),
    ...seen.slice(0, MOST_PARTS).map((item) => [...items, item]),
    ...eachChanged(items, change),
  ].filter(({ length }) => length > 0 || reach === "edge");
}

function eachChanged<Item>(items: readonly Item[], change: (item: Item) => Item[]): Item[][] {
  return items
    .slice(0, MOST_PARTS)
    .flatMap((item, index) => change(item).map((other) => items.with(index, other)));
}
