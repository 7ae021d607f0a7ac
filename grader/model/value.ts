/**
 * A Python value as plain JSON, which is how values travel between the grader and a runner.
 * `null` is None, a number is an int, and an array is a list.
 */
export type Value =
  | null
  | boolean
  | number
  | string
  | Value[]
  | { tuple: Value[] }
  /** An int beyond ±(2^53 - 1), in decimal. */
  | { int: string }
  /** A float as its `repr` gives it: "1.0", "inf", "nan". */
  | { float: string }
  | { dict: [Value, Value][] }
  | { set: Value[] }
  /** A member of an Enum. JavaScript code receives the member's name as a string. */
  | { enum: string; member: string }
  /** One character for each byte. */
  | { bytes: string }
  /** A value of the `datetime` module with no time zone, by all the arguments that make it. */
  | { time: TimeKind; parts: number[] }
  /**
   * Anything else, known only by the name of its type: "Ship", "generator", "ellipsis".
   * A standard type such as Fraction also gives the plain value that it equals, or else the float that it is near.
   */
  | { object: string; equal?: Value; near?: Value };

/** What an array of numpy's, or a series or data frame of pandas', holds. Nothing for any other value. */
export function arrayContent(value: Value): Value | undefined {
  const isObject = typeof value === "object" && value !== null && "object" in value;
  return isObject && /^(ndarray|Series|DataFrame)$/.test(value.object) ? value.equal : undefined;
}

/** The types of the `datetime` module that can be expected. */
export type TimeKind = "date" | "time" | "datetime" | "timedelta";

/** The language of a submission. TypeScript counts as JavaScript, which has no tuples and no floats. */
export type Language = "python" | "javascript";

/** A tuple of the given items. */
export const tuple = (...items: Value[]): Value => ({ tuple: items });

/** The items of a tuple, or of what stands for one in this language. */
export function tupleItems(value: Value, language: Language): Value[] | undefined {
  if (Array.isArray(value)) return language === "javascript" ? value : undefined;
  return typeof value === "object" && value !== null && "tuple" in value ? value.tuple : undefined;
}

/** The name of a value's Python type. */
export function typeName(value: Value): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return "int";
  if (typeof value === "string") return "str";
  if (Array.isArray(value)) return "list";
  if ("enum" in value) return value.enum;
  if ("object" in value) return value.object;
  if ("time" in value) return value.time;
  return Object.keys(value)[0] ?? "object";
}
