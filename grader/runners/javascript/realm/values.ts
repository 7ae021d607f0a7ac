import type { Limits } from "../../../model/assignment.ts";
import type { Value } from "../../../model/value.ts";
import type { Realm } from "./realm.ts";

type TooLarge = (reason: "value-size" | "value-depth", detail?: string) => never;

const FLOAT_NAMES: Record<string, string> = { Infinity: "inf", "-Infinity": "-inf", NaN: "nan" };
const FLOATS: Record<string, number> = { inf: Infinity, "-inf": -Infinity };

/** Whether an object from any realm is truly a Map or a Set. */
export function isCollection(type: MapConstructor | SetConstructor, item: unknown): boolean {
  try {
    type.prototype.has.call(item, undefined);
    return true;
  } catch {
    return false;
  }
}

/** The name of an object's class, or nothing for a plain object. */
export function classOf(item: object): string | undefined {
  const prototype = Object.getPrototypeOf(item);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return undefined;
  return String(prototype.constructor?.name || "object").slice(0, 100);
}

function numberValue(number: number | bigint): Value {
  // Adding zero turns -0 into 0.
  if (Number.isSafeInteger(Number(number))) return Number(number) + 0;
  if (typeof number === "bigint") return { int: BigInt(number).toString() };
  return { float: FLOAT_NAMES[number] ?? String(number).replace(/e-(\d)$/, "e-0$1") };
}

/** A student's value as plain data. */
export function toValue(root: unknown, limits: Limits, tooLarge: TooLarge): Value {
  const enclosing: unknown[] = [];
  // The value itself is no item of anything.
  let size = -1;

  function contents(item: object): Value {
    if (Array.isArray(item)) {
      const items: Value[] = [];
      for (let index = 0; index < item.length; index++) items.push(convert(item[index]));
      return items;
    }
    const pair = ([key, value]: [unknown, unknown]): [Value, Value] => [convert(key), convert(value)];
    if (isCollection(Map, item)) return { dict: Array.from(Map.prototype.entries.call(item), pair) };
    if (isCollection(Set, item)) return { set: Array.from(Set.prototype.values.call(item), convert) };
    return { dict: Object.entries(item).map(pair) };
  }

  function convert(item: unknown): Value {
    size += typeof item === "string" ? item.length + 1 : 1;
    if (size > limits.valueSize) tooLarge("value-size");
    if (item === undefined || item === null) return null;
    if (typeof item === "string" || typeof item === "boolean") return item;
    if (typeof item === "number" || typeof item === "bigint") return numberValue(item);
    if (typeof item !== "object") return { object: typeof item };
    if (!Array.isArray(item) && !isCollection(Map, item) && !isCollection(Set, item)) {
      const name = classOf(item);
      if (name !== undefined) return { object: name };
    }
    if (enclosing.includes(item)) tooLarge("value-depth", "it contains itself");
    if (enclosing.push(item) > limits.valueDepth) tooLarge("value-depth");
    const value = contents(item);
    enclosing.pop();
    return value;
  }

  return convert(root);
}

/** A new copy of a value, made of the student's own Array, Set, Map and Object. */
export function fromValue(value: Value, realm: Realm): unknown {
  if (typeof value !== "object" || value === null) return value;
  const copy = (item: Value): unknown => fromValue(item, realm);
  if (Array.isArray(value)) return realm.array(value.map(copy));
  if ("tuple" in value) return realm.array(value.tuple.map(copy));
  if ("enum" in value) return value.member;
  if ("int" in value) return BigInt(value.int);
  if ("float" in value) return FLOATS[value.float] ?? Number(value.float);
  if ("set" in value) return realm.set(value.set.map(copy));
  if ("dict" in value) return realm.dict(value.dict.map(([key, item]) => [copy(key), copy(item)]));
  return undefined;
}
