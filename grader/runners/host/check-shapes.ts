// A submission's process can write anything, so nothing that it sends is taken on trust.
import type { Limits } from "../../model/assignment.ts";
import type { Value } from "../../model/value.ts";
import type { Frame, Link, ProgramAnswer, Raised, TestAnswer } from "../protocol.ts";

const isText = (data: unknown, most = 500): data is string => typeof data === "string" && data.length <= most;

const isRecord = (data: unknown): data is Record<string, unknown> =>
  typeof data === "object" && data !== null && !Array.isArray(data);

const isTexts = (data: unknown): data is string[] =>
  Array.isArray(data) && data.length <= 200 && data.every((item) => isText(item));

const hasOnly = (data: object, keys: readonly string[]): boolean =>
  Object.keys(data).every((key) => keys.includes(key));

/** Whether parsed JSON is a `Value` within the limits. */
export function isValue(data: unknown, limits: Limits): data is Value {
  // Python counts a character where JavaScript may count two.
  return roomAfter(data, 2 * limits.valueSize, limits.valueDepth) >= 0;
}

/** What is left of `room` after a value. Negative if it is too large or is no value. */
function roomAfter(data: unknown, room: number, depth: number): number {
  if (typeof data === "number") return Number.isSafeInteger(data) ? room : -1;
  if (typeof data === "string") return room - data.length;
  if (typeof data !== "object" || data === null) return room;
  if (Array.isArray(data)) return roomAfterItems(data, room, depth);
  const record = data as Record<string, unknown>;
  const count = Object.keys(record).length;
  if (count === 2 && isText(record.object)) {
    const plain = record.equal ?? record.near;
    return plain === undefined || depth < 0
      ? -1
      : roomAfter(plain, room, isRecord(plain) && "object" in plain ? -1 : depth);
  }
  if (count === 2) return (isText(record.enum) && isText(record.member)) || isTime(record) ? room : -1;
  if (count !== 1) return -1;
  const items = record.tuple ?? record.set;
  if (Array.isArray(items)) return roomAfterItems(items, room, depth);
  if (Array.isArray(record.dict)) {
    const arePairs = record.dict.every((pair) => Array.isArray(pair) && pair.length === 2);
    return arePairs ? roomAfterItems(record.dict.flat(), room, depth) : -1;
  }
  if (typeof record.bytes === "string") return room - record.bytes.length;
  if (typeof record.int === "string") return /^-?\d+$/.test(record.int) ? room - record.int.length : -1;
  if (isText(record.float, 40))
    return /^(-?(inf|\d+(\.\d+)?(e[-+]?\d+)?)|nan)$/.test(record.float) ? room : -1;
  return isText(record.object) ? room : -1;
}

const isNumbers = (data: unknown): data is number[] =>
  Array.isArray(data) && data.every(Number.isSafeInteger);

function isTime({ time, parts }: Record<string, unknown>): boolean {
  return (
    isText(time) && /^(date|time|datetime|timedelta)$/.test(time) && isNumbers(parts) && parts.length <= 7
  );
}

/** What a program did besides printing, from the value of its one step. */
export function programAnswerOf(value: Value | undefined): ProgramAnswer | undefined {
  const [status, stderr, written, reads] = Array.isArray(value) ? value : [];
  if (
    typeof status !== "number" ||
    typeof stderr !== "string" ||
    !Array.isArray(written) ||
    !isNumbers(reads)
  )
    return undefined;
  return { status, stderr, written: written.map((text) => (typeof text === "string" ? text : null)), reads };
}

function roomAfterItems(items: unknown[], room: number, depth: number): number {
  let left = depth > 0 ? room - items.length : -1;
  for (let index = 0; index < items.length && left >= 0; index++)
    left = roomAfter(items[index], left, depth - 1);
  return left;
}

/** Whether parsed JSON is a short list of frames. */
export function isFrames(data: unknown): data is Frame[] {
  return Array.isArray(data) && data.length <= 50 && data.every(isFrame);
}

function isFrame(data: unknown): boolean {
  return (
    isRecord(data) &&
    hasOnly(data, ["file", "line", "function"]) &&
    isText(data.file, 4096) &&
    Number.isSafeInteger(data.line) &&
    Number(data.line) >= 1 &&
    (data.function === undefined || isText(data.function))
  );
}

/** Whether parsed JSON is a `Raised` of bounded size. */
export function isRaised(data: unknown): data is Raised {
  return (
    isRecord(data) &&
    hasOnly(data, ["type", "bases", "message", "frames", "missing", "check"]) &&
    isText(data.type) &&
    isText(data.message, 4000) &&
    isFrames(data.frames) &&
    (data.bases === undefined || isTexts(data.bases)) &&
    (data.check === undefined || isCheck(data.check)) &&
    (data.missing === undefined || isMissing(data.missing))
  );
}

function isCheck(data: unknown): boolean {
  return (
    isRecord(data) &&
    hasOnly(data, ["source", "values"]) &&
    isText(data.source, 4000) &&
    isText(data.values, 4000)
  );
}

function isMissing(data: unknown): boolean {
  return (
    isRecord(data) &&
    hasOnly(data, ["name", "owner", "available"]) &&
    isText(data.name) &&
    isTexts(data.available) &&
    (data.owner === undefined || isText(data.owner))
  );
}

/** Whether parsed JSON is a short list of slices. */
export function isSlices(data: unknown): data is Link[][] {
  const isSlice = (links: unknown): boolean =>
    Array.isArray(links) && links.length <= 100 && links.every(isLink);
  return Array.isArray(data) && data.length <= 20 && data.every(isSlice);
}

function isLink(data: unknown): boolean {
  if (!isRecord(data)) return false;
  const { file, line, role, route, before, oddity, time, callers, variables, value, target } = data;
  return (
    isFrame({ file, line }) &&
    isFrames(callers) &&
    isTexts([role, route, oddity ?? "", value ?? "", target ?? ""]) &&
    [time, before ?? 0].every(Number.isSafeInteger) &&
    Array.isArray(variables) &&
    variables.length <= 10 &&
    variables.every((pair) => isTexts(pair) && pair.length === 2)
  );
}

type Shape = Readonly<Record<string, (data: unknown) => boolean>>;

const isLongText = (data: unknown): boolean => isText(data, 10_000);
const isFlag = (data: unknown): boolean => typeof data === "boolean";
const listOf = (isItem: Shape[string]) => (data: unknown) =>
  Array.isArray(data) && data.length <= 200 && data.every((item) => isItem(item));
const having = (shape: Shape) => (data: unknown) =>
  isRecord(data) && Object.entries(shape).every(([key, fits]) => fits(data[key]));
const oneOf =
  (...words: string[]) =>
  (data: unknown) =>
    words.some((word) => word === data);

const TEST_PARTS: Shape = {
  ...{
    id: isText,
    title: isLongText,
    visibility: isText,
    hideErrors: isLongText,
    reason: isLongText,
    message: isLongText,
  },
  ...{
    line: Number.isSafeInteger,
    step: Number.isSafeInteger,
    checks: Number.isSafeInteger,
    weight: Number.isFinite,
    score: Number.isFinite,
  },
  ...{
    isLeaderboard: isFlag,
    isCheck: isFlag,
    calls: isTexts,
    programs: isTexts,
    code: listOf(isLongText),
    error: isRaised,
  },
  coverage: Array.isArray,
  isFault: isFlag,
  status: oneOf("passed", "failed", "skipped"),
  tampering: having({ name: isText, what: isText }),
  shown: listOf(having({ name: isText, source: isLongText, isProgram: isFlag, typed: listOf(isLongText) })),
  unmet: having({
    demand: isText,
    origin: oneOf("returned", "printed", "shown", "derived", "unknown"),
    isText: isFlag,
    printedAt: (data) => data === undefined || Number.isSafeInteger(data),
    sources: isTexts,
    values: listOf(isLongText),
  }),
};

/** Whether parsed JSON is some of the fields of a `TestAnswer`. */
export function isTestPart(data: unknown): data is Partial<TestAnswer> & { id: string } {
  return (
    isRecord(data) &&
    "id" in data &&
    Object.entries(data).every(([key, part]) => Object.hasOwn(TEST_PARTS, key) && TEST_PARTS[key]?.(part))
  );
}
