// The last digits of a float depend on the order of the arithmetic, so no case should demand them.
import type { ExpectedValue } from "../../model/expectations.ts";
import type { Value } from "../../model/value.ts";

/** A float of this size is taken for what rounding left of 0, and not for a small quantity. */
const NOISE = { least: 1e-18, most: 1e-12 };

/** A value with its floats rounded, and the tolerance that this needs. An author's own `within` is kept. */
export function withTolerance(value: Value, chosen?: number): Pick<ExpectedValue, "value" | "within"> {
  const sizes: number[] = [];
  mapFloats(value, (float) => sizes.push(Math.abs(float)));
  const within =
    chosen ?? (sizes.length > 0 ? toleranceFor(sizes.reduce((a, b) => Math.max(a, b))) : undefined);
  if (within === undefined) return { value };
  // One digit more than the tolerance, so that rounding uses up little of it.
  const lastDigit = exponentOf(within) - 1;
  const rounded = (float: number): number => {
    const digits = exponentOf(float) - lastDigit + 1;
    return digits < 1 ? 0 : Number(float.toPrecision(Math.min(digits, 17)));
  };
  return { value: within > 0 ? mapFloats(value, rounded) : value, within };
}

const exponentOf = (number: number): number => Number(number.toExponential().split("e")[1]);

/** A millionth, unless that is more than a thousandth of the largest float, or finer than a float can hold. */
function toleranceFor(largest: number): number {
  const isZero = largest === 0 || (largest > NOISE.least && largest < NOISE.most);
  const exponent = isZero ? 0 : exponentOf(largest);
  return Number(`1e${Math.min(exponent - 3, Math.max(exponent - 12, -6))}`);
}

/** Infinity and NaN stay as they are. */
function mapFloats(value: Value, change: (float: number) => number): Value {
  const each = (items: readonly Value[]): Value[] => items.map((item) => mapFloats(item, change));
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return each(value);
  if ("tuple" in value) return { tuple: each(value.tuple) };
  if ("set" in value) return { set: each(value.set) };
  if ("dict" in value) return { dict: value.dict.map((entry) => each(entry) as [Value, Value]) };
  return "float" in value && /\d/.test(value.float) ? floatOf(change(Number(value.float))) : value;
}

/** A float, spelt as a case file's reader spells it. */
export const floatOf = (number: number): Value => ({
  float: /^-?\d+$/.test(String(number)) ? `${number}.0` : String(number),
});
