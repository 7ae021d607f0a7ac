// The values that Python writes as calls: `set()`, `float("inf")`, `date(2031, 3, 4)`.
import type { TimeKind, Value } from "../model/value.ts";

const DAY = { year: [1, 9999], month: [1, 12], day: [1, 31] } as const;
const CLOCK = { hour: [0, 23], minute: [0, 59], second: [0, 59], microsecond: [0, 999_999] } as const;
const RANGES: Record<Exclude<TimeKind, "timedelta">, Record<string, readonly [number, number]>> = {
  date: DAY,
  time: CLOCK,
  datetime: { ...DAY, ...CLOCK },
};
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
  const ranges = Object.values(RANGES[name]);
  const parts = numbersFor(Object.keys(RANGES[name]), args);
  const fits = ranges.every(([least, most], index) => {
    const part = parts?.[index] ?? -1;
    return Number.isInteger(part) && part >= least && part <= most;
  });
  if (!parts || !fits) return undefined;
  const [year = 0, month = 0, day = 0] = parts;
  const isDay =
    name === "time" || new Date(Date.UTC(2000 + (year % 400), month - 1, day)).getUTCDate() === day;
  return isDay ? { time: name, parts } : undefined;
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
