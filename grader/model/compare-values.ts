import { type Language, tupleItems, typeName, type Value } from "./value.ts";

/** Whether two values agree in type and content. JavaScript has one kind of array and one kind of number. */
export function sameValue(expected: Value, actual: Value, language: Language): boolean {
  if (typeof expected !== "object" || expected === null) return expected === actual;
  const same = (a: Value, b: Value): boolean => sameValue(a, b, language);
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
  return (
    "enum" in expected &&
    "enum" in actual &&
    expected.enum === actual.enum &&
    expected.member === actual.member
  );
}

/** Whether two lists hold the same items, each as often, in any order. */
export function sameItems(expected: Value, actual: Value, language: Language): boolean {
  if (!Array.isArray(expected) || !Array.isArray(actual)) return false;
  return inAnyOrder(expected, actual, (a, b) => sameValue(a, b, language));
}

/** The first place where the types differ, such as a list where a tuple is due. */
export function typeMismatch(
  expected: Value,
  actual: Value,
  language: Language,
): { due: string; given: string; isNested: boolean } | undefined {
  if (sameValue(expected, actual, language)) return undefined;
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
    const inner = other === undefined ? undefined : typeMismatch(item, other, language);
    if (inner) return { ...inner, isNested: true };
  }
  return undefined;
}

type Same = (expected: Value, actual: Value) => boolean;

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
  const unmatched = [...actual];
  return expected.every((item) => {
    const index = unmatched.findIndex((other) => same(item, other));
    return index >= 0 && unmatched.splice(index, 1).length === 1;
  });
}
