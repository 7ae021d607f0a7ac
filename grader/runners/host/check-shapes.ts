// Every step's value passes here, and its size counts as a whole, so this check is written by hand.
import * as v from "valibot";
import type { Limits } from "../../model/assignment.ts";
import type { Value } from "../../model/value.ts";
import { FRAMES, list, WHOLE } from "../shapes.ts";

const TIME = v.object({ time: v.picklist(["date", "time", "datetime", "timedelta"]), parts: list(WHOLE, 7) });

const isText = (data: unknown, most = 500): data is string => typeof data === "string" && data.length <= most;

/** Whether parsed JSON is a short list of frames. */
export const isFrames = (data: unknown) => v.is(FRAMES, data);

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
      : roomAfter(plain, room, "object" in Object(plain) ? -1 : depth);
  }
  if (count === 2) return (isText(record.enum) && isText(record.member)) || v.is(TIME, record) ? room : -1;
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

function roomAfterItems(items: unknown[], room: number, depth: number): number {
  let left = depth > 0 ? room - items.length : -1;
  for (let index = 0; index < items.length && left >= 0; index++)
    left = roomAfter(items[index], left, depth - 1);
  return left;
}
