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

/** Only so many items, lines or words of one input are varied. */
const MOST_PARTS = 12;

/** Other values for an argument. `seen` are those that the cases give in its place. */
export function otherValues(value: Value, seen: readonly Value[], reach: Reach): Value[] {
  if (reach === "known" && typeof value !== "number") return [...seen];
  return [...seen, ...changed(value, seen, reach)];
}

/** Other texts for typed input, a program's argument or a file. Lines are its items, and numbers stay numbers. */
export function otherTexts(text: string, seen: readonly string[], reach: Reach): string[] {
  const numbers = seen.flatMap((one) => [...one.matchAll(NUMBER)].map(([digits]) => numberIn(digits)));
  const renumbered = [...text.matchAll(NUMBER)]
    .slice(0, MOST_PARTS)
    .flatMap(({ 0: digits, index }) =>
      changed(numberIn(digits), numbers, reach).map(
        (other) => text.slice(0, index) + (Object(other).float ?? other) + text.slice(index + digits.length),
      ),
    );
  if (reach === "known") return [...seen, ...renumbered];
  const linesOf = (one: string): string[] => one.replace(/\n$/, "").split("\n");
  const reword = (line: string): string[] => (/^[-\d.\s]+$/.test(line) ? [] : strings(line, reach));
  if (!text.includes("\n")) return [...seen, ...renumbered, ...reword(text)];
  const rewritten = rearranged(linesOf(text), seen.flatMap(linesOf), reach, reword);
  return [...seen, ...renumbered, ...rewritten.map((lines) => lines.map((line) => `${line}\n`).join(""))];
}

/** The value with one of its numbers or strings replaced by a landmark. Its signs stay those that were `seen`. */
export function atLandmarks(value: Value, seen: readonly Value[], landmarks: Landmarks): Value[] {
  if (typeof value === "string") return landmarks.strings.filter(Boolean);
  if (value === null || typeof value === "boolean") return [];
  const numbers = landmarks.numbers.filter(allowed(seen, "near"));
  if (typeof value === "number") return numbers.filter(Number.isSafeInteger);
  if ("float" in value) return numbers.map((number) => floatOf(Number(number.toPrecision(12))));
  const change = (item: Value): Value[] => atLandmarks(item, seen.flatMap(itemsOf), landmarks);
  if (Array.isArray(value)) return eachChanged(value, change);
  if ("tuple" in value) return eachChanged(value.tuple, change).map((tuple) => ({ tuple }));
  if ("set" in value) return eachChanged(value.set, change).map((set) => ({ set }));
  if (!("dict" in value)) return [];
  return eachChanged(value.dict, ([key, item]) =>
    change(item).map((other): [Value, Value] => [key, other]),
  ).map((dict) => ({ dict }));
}

/** The same for a text, of which each number and each line may be replaced. */
export function textsAtLandmarks(text: string, landmarks: Landmarks): string[] {
  return [...text.matchAll(new RegExp(`${NUMBER.source}|^[^\\d\\n]+$`, "gm"))]
    .slice(0, MOST_PARTS)
    .flatMap(({ 0: part, index }) => {
      const value = /\d/.test(part) ? numberIn(part) : part;
      return atLandmarks(value, [value], landmarks).map(
        (other) => text.slice(0, index) + (Object(other).float ?? other) + text.slice(index + part.length),
      );
    });
}

const NUMBER = /(?<![\w.])-?(?:0|[1-9]\d{0,11})(?:\.\d+)?(?![\w.])/g;
const numberIn = (digits: string): Value => (digits.includes(".") ? { float: digits } : Number(digits));

function changed(value: Value, seen: readonly Value[], reach: Reach): Value[] {
  if (typeof value === "boolean") return [!value];
  if (typeof value === "string") return strings(value, reach);
  if (typeof value === "number") return numbers(value, seen, reach);
  if (value === null) return [];
  const items = seen.flatMap(itemsOf);
  const change = (item: Value): Value[] => changed(item, items, reach);
  if (Array.isArray(value)) return rearranged(value, items, reach, change);
  if ("tuple" in value) {
    // Tuples of one length are records, whose fields keep their places.
    const isRecord = new Set(seen.map((one) => itemsOf(one).length)).size <= 1;
    const others = isRecord
      ? eachChanged(value.tuple, change)
      : rearranged(value.tuple, items, reach, change);
    return others.map((tuple) => ({ tuple }));
  }
  if ("set" in value) return rearranged(value.set, items, reach, change).map((set) => ({ set }));
  if ("float" in value && /\d/.test(value.float)) {
    const float = Number(value.float);
    const others = [float / 2, float / 3, float + 0.25, float * 10, ...numbers(float, seen, reach)];
    return others.filter(allowed(seen, reach)).map((other) => floatOf(Number(other.toPrecision(6))));
  }
  if (!("dict" in value)) return [];
  const changeEntry = ([key, item]: [Value, Value]) =>
    change(item).map((other): [Value, Value] => [key, other]);
  const entries = seen.flatMap((one): [Value, Value][] => Object(one).dict ?? []);
  return rearranged(value.dict, entries, reach, changeEntry).map((dict) => ({ dict }));
}

/** What a collection holds. Of a dict, its values. */
export function itemsOf(value: Value): Value[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value;
  if ("dict" in value) return value.dict.map(([, item]) => item);
  return "tuple" in value ? value.tuple : "set" in value ? value.set : [];
}

/** Short of `edge`, a number has a sign that some case gives it. */
function allowed(seen: readonly Value[], reach: Reach): (number: number) => boolean {
  const signs = new Set(seen.map((one) => Math.sign(Number(Object(one).float ?? one))));
  return (number) => reach === "edge" || signs.has(Math.sign(number));
}

function numbers(number: number, seen: readonly Value[], reach: Reach): number[] {
  const close = [1, -1, 2, -2, 3, -3].map((step) => number + step);
  const further = reach === "known" ? [] : [1, 2, 10, 100, number * 2, number * 10, number + 7, number + 100];
  const edges = reach === "edge" ? [0, -1, 0 - number] : [];
  return [...edges, ...close, ...further, ...(reach === "known" ? [] : [Math.trunc(number / 2) + 0])].filter(
    allowed(seen, reach),
  );
}

function strings(text: string, reach: Reach): string[] {
  const letters = [...text];
  const words = text.split(" ");
  return [
    ...rearranged(letters, [], reach, () => []).map((others) => others.join("")),
    ...(words.length > 1 ? rearranged(words, [], reach, () => []).map((others) => others.join(" ")) : []),
    ...[text.toUpperCase(), text.toLowerCase(), text.replace(/\p{Ll}/u, (letter) => letter.toUpperCase())],
    ...(reach === "edge" ? [` ${text}`, `${text} `, `${text}!`, text.replace(" ", "  ")] : []),
  ];
}

/** The items with one dropped, repeated, added or changed, or in another order. */
function rearranged<Item>(
  items: readonly Item[],
  seen: readonly Item[],
  reach: Reach,
  change: (item: Item) => Item[],
): Item[][] {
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
