import { arrayContent, type Language, tupleItems, typeName, type Value } from "./value.ts";

/** How strict a comparison is. */
export interface Leeway {
  /** As Python's `==` has it, where 800 equals 800.0 and True equals 1. */
  asPython?: boolean;
  /** How far a number may be off. An int and a float may then match. */
  within?: number;
}

/** Whether two values agree in type and content. JavaScript has one kind of array and one kind of number. */
export function sameValue(expected: Value, actual: Value, language: Language, leeway?: Leeway): boolean {
  if (leeway) {
    const given = standInFor(actual, leeway);
    const [due, got] = [numberIn(expected, leeway), numberIn(given, leeway)];
    if (due !== undefined && got !== undefined) return areClose(due, got, leeway);
    if (given !== actual) return sameValue(expected, given, language, leeway);
  }
  if (typeof expected !== "object" || expected === null) return expected === actual;
  const same = (a: Value, b: Value): boolean => sameValue(a, b, language, leeway);
  if (Array.isArray(expected)) return Array.isArray(actual) && inOrder(expected, actual, same);
  if ("tuple" in expected) return inOrder(expected.tuple, tupleItems(actual, language), same);
  if (typeof actual === "number") {
    return language === "javascript" && "float" in expected && Number(expected.float) === actual;
  }
  if (typeof actual !== "object" || actual === null) return false;
  if ("float" in expected) return "float" in actual && sameFloat(expected.float, actual.float);
  if ("int" in expected) return "int" in actual && expected.int === actual.int;
  if ("set" in expected) return "set" in actual && inAnyOrder(expected.set, actual.set, same);
  if ("dict" in expected) return "dict" in actual && inAnyOrder(expected.dict, actual.dict, same);
  if ("bytes" in expected) return "bytes" in actual && expected.bytes === actual.bytes;
  if ("time" in expected)
    return "time" in actual && expected.time === actual.time && `${expected.parts}` === `${actual.parts}`;
  return (
    "enum" in expected &&
    "enum" in actual &&
    expected.enum === actual.enum &&
    expected.member === actual.member
  );
}

/** Whether two lists hold the same items, each as often, in any order. */
export function sameItems(expected: Value, actual: Value, language: Language, leeway?: Leeway): boolean {
  if (!Array.isArray(expected) || !Array.isArray(actual)) return false;
  return inAnyOrder(expected, actual, (a, b) => sameValue(a, b, language, leeway));
}

/** The first place where the types differ, such as a list where a tuple is due. */
export function typeMismatch(
  expected: Value,
  actual: Value,
  language: Language,
  leeway?: Leeway,
): { due: string; given: string; isNested: boolean } | undefined {
  if (sameValue(expected, actual, language, leeway)) return undefined;
  const standIn = leeway ? standInFor(actual, leeway) : actual;
  if (leeway && [expected, standIn].every((value) => numberIn(value, leeway) !== undefined)) return undefined;
  if (standIn === arrayContent(actual)) return typeMismatch(expected, standIn, language, leeway);
  const itemsOf = (value: Value): Value[] | undefined =>
    Array.isArray(value) ? value : tupleItems(value, language);
  const [dueItems, givenItems] = [itemsOf(expected), itemsOf(actual)];
  const [due, given] = [typeName(expected), typeName(actual)];
  const areAlikeInJavaScript =
    (dueItems && givenItems) || [due, given].every((type) => /^(int|float)$/.test(type));
  if (due !== given && !(language === "javascript" && areAlikeInJavaScript))
    return { due, given, isNested: false };
  for (const [index, item] of (dueItems ?? []).entries()) {
    const other = givenItems?.[index];
    const inner = other === undefined ? undefined : typeMismatch(item, other, language, leeway);
    if (inner) return { ...inner, isNested: true };
  }
  return undefined;
}

/** Keeps the search for partners within the stack. */
const MOST_MOVES = 1000;

type Same = (expected: Value, actual: Value) => boolean;

/** The plain value that counts for a Fraction, a Decimal, an array or a dict's keys. */
function standInFor(value: Value, { asPython, within }: Leeway): Value {
  if (!asPython || typeof value !== "object" || value === null || !("object" in value)) return value;
  return value.equal ?? (within === undefined ? undefined : value.near) ?? value;
}

function numberIn(value: Value, { asPython }: Leeway): number | bigint | undefined {
  if (typeof value === "boolean") return asPython ? Number(value) : undefined;
  if (typeof value === "number") return value;
  if (typeof value !== "object" || value === null) return undefined;
  if ("int" in value) return BigInt(value.int);
  return "float" in value ? Number(value.float.replace("inf", "Infinity")) : undefined;
}

function areClose(due: number | bigint, got: number | bigint, { within = 0 }: Leeway): boolean {
  // A gap in a data frame is a nan.
  if ((due <= got && due >= got) || Object.is(due, got)) return true;
  const apart =
    typeof due === "bigint" && typeof got === "bigint" ? Number(due - got) : Number(due) - Number(got);
  // 3.335 is within 0.005 of 3.33, although their floats are a hair further apart.
  return within > 0 && Math.abs(apart) <= within * (1 + 1e-9);
}

function sameFloat(expected: string, actual: string): boolean {
  return expected === actual || Number(expected) === Number(actual);
}

function inOrder(expected: readonly Value[], actual: readonly Value[] | undefined, same: Same): boolean {
  return (
    expected.length === actual?.length && expected.every((item, index) => same(item, actual[index] ?? null))
  );
}

function inAnyOrder(expected: readonly Value[], actual: readonly Value[], same: Same): boolean {
  if (expected.length !== actual.length) return false;
  // With a tolerance, the first item that fits may be the only one that fits another, so a partner can be moved on.
  const partners = new Map<number, Value>();
  const free = new Set(actual.keys());
  const place = (item: Value, tried: Set<number>): boolean => {
    for (const index of free) {
      if (!same(item, actual[index] ?? null)) continue;
      partners.set(index, item);
      return free.delete(index);
    }
    for (const [index, partner] of partners) {
      if (tried.has(index) || tried.size > MOST_MOVES || !same(item, actual[index] ?? null)) continue;
      if (!place(partner, tried.add(index))) continue;
      partners.set(index, item);
      return true;
    }
    return false;
  };
  return expected.every((item) => place(item, new Set()));
}
