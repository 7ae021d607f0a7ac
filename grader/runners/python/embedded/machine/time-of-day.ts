// The driver gives Python its clocks. This is for what Emscripten asks of JavaScript itself.
import { NOON_MILLISECONDS } from "../../../case-time.ts";
import type { Emscripten, SystemCall } from "./emscripten.ts";

/** Where C's `struct tm` has `tm_isdst`, and then `tm_gmtoff`. */
const SUMMER_TIME_OFFSET = 32;
const UTC = [0x55, 0x54, 0x43, 0];

/** Emscripten dates files by `Date.now`. A machine has its realm or worker to itself. */
export function fixTimeOfDay(milliseconds = NOON_MILLISECONDS): void {
  Date.now = () => milliseconds;
}

/** Makes UTC the local time zone, wherever the grader or the browser is. */
export function utcCalls(
  { _gmtime_js: toParts, _timegm_js: fromParts }: Record<string, SystemCall>,
  memory: () => Emscripten,
): Record<string, SystemCall> {
  const withoutOffset = (parts: number): unknown =>
    memory().HEAPU8.fill(0, parts + SUMMER_TIME_OFFSET, parts + SUMMER_TIME_OFFSET + 8);
  return {
    _localtime_js(seconds, parts) {
      withoutOffset(parts);
      return toParts?.(seconds, parts);
    },
    _mktime_js(parts) {
      withoutOffset(parts);
      return fromParts?.(parts);
    },
    // The offset and the flag for summer time are 0 from the start.
    _tzset_js(_offset, _hasSummerTime, ...names) {
      for (const name of names) memory().HEAPU8.set(UTC, name);
    },
  };
}
