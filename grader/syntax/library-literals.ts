// The values that Python writes as calls: `set()`, `float("inf")`, `date(2031, 3, 4)`.
import type { Value } from "../model/value.ts";

const DAY = ["year", "month", "day"];
const CLOCK = ["hour", "minute", "second", "microsecond"];
const PARAMETERS = { date: DAY, time: CLOCK, datetime: [...DAY, ...CLOCK] };
/** In the order of `timedelta`'s parameters. */
const MICROSECONDS = {
  days: 86_400e6,
  seconds: 1e6,
  microseconds: 1,
  milliseconds: 1e3,
  minutes: 60e6,
  hours: 3_600e6,
  weeks: 604_800e6,
};

/** One argument, with its keyword if it has one. */
export type Argument = [keyword: string | undefined, value: Value];

/** The value of a call, or nothing if Python would refuse its arguments or it is not plain data. */
export function madeValue(name: string, args: readonly Argument[]): Value | undefined {
  const [[, first = []] = []] = args;
  if (name === "set" || name === "frozenset") {
    const items = Array.isArray(first) ? first : (Object(first).set ?? Object(first).tuple);
    const distinct = new Map<string, Value>(items?.map((item: Value) => [JSON.stringify(item), item]));
    return items && args.length <= 1 ? { set: [...distinct.values()] } : undefined;
  }
  if (name === "float")
    return typeof first === "string" && /^(-?inf|nan)$/.test(first) ? { float: first } : undefined;
  if (name === "timedelta") return durationOf(args);
  if (name !== "date" && name !== "time" && name !== "datetime") return undefined;
  const parts = numbersFor(PARAMETERS[name], args);
  if (!parts?.every((part) => Number.isInteger(part) && part >= 0)) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, micro = 0] =
    name === "time" ? [1, 1, 1, ...parts] : parts;
  const isDay =
    new Date(Date.UTC(2000 + (year % 400), month - 1, day)).getUTCDate() === day && month >= 1 && month <= 12;
  const fits = isDay && year >= 1 && year <= 9999 && hour < 24 && minute < 60 && second < 60 && micro < 1e6;
  return fits ? { time: name, parts } : undefined;
}

function durationOf(args: readonly Argument[]): Value | undefined {
  const amounts = numbersFor(Object.keys(MICROSECONDS), args);
  if (!amounts?.every(Number.isFinite)) return undefined;
  const whole = Object.values(MICROSECONDS).reduce((sum, unit, index) => {
    const amount = amounts[index] ?? 0;
    return sum + BigInt(Math.trunc(amount)) * BigInt(unit) + BigInt(Math.round((amount % 1) * unit));
  }, 0n);
  const day = BigInt(MICROSECONDS.days);
  const rest = ((whole % day) + day) % day;
  return {
    time: "timedelta",
    parts: [(whole - rest) / day, rest / 1_000_000n, rest % 1_000_000n].map(Number),
  };
}

/** The number for each parameter, which is 0 where none is given. */
function numbersFor(parameters: readonly string[], args: readonly Argument[]): number[] | undefined {
  const numbers = parameters.map(() => 0);
  for (const [position, [keyword, value]] of args.entries()) {
    const index = keyword === undefined ? position : parameters.indexOf(keyword);
    const number = typeof value === "number" ? value : Number(Object(value).float);
    if (!(index in numbers) || Number.isNaN(number)) return undefined;
    numbers[index] = number;
  }
  return numbers;
}
