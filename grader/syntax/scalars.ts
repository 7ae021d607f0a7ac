// The values of Python's numbers and strings, from their text.
import type { Value } from "../model/value.ts";

/** Text that is not in the subset of Python that cases use. */
export class PythonSyntaxError extends Error {
  override name = "PythonSyntaxError";
  /** Where in the trimmed text the trouble starts. */
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

const DIGITS = /^(?:0x(?:_?[\da-f])+|0[ob](?:_?\d)+|(?:\d(?:_?\d)*|[.e+-])+)$/i;

/** An int or a float. */
export function numberValue(text: string): Value {
  if (!DIGITS.test(text)) throw new PythonSyntaxError(`${text} is no int or float`);
  const digits = text.replaceAll("_", "");
  if (!/^0[xob]/i.test(digits) && /[.e]/i.test(digits)) return { float: floatText(Number(digits)) };
  if (/^0+[1-9]/.test(digits)) throw new PythonSyntaxError("a whole number cannot start with 0");
  const whole = BigInt(digits);
  return whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : { int: String(whole) };
}

function floatText(number: number): string {
  if (!Number.isFinite(number)) return "inf";
  return /^\d+$/.test(String(number)) ? `${number}.0` : String(number);
}

// Lezer lets the end of a line close a string.
const CLOSED = /^(["']).*(?<!\\)(?:\\\\)*\1$/s;

const SIMPLE_ESCAPES: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** A string with the prefix `b`. */
export function bytesValue(text: string): Value {
  if (/[^\0-\x7f]/.test(text)) throw new PythonSyntaxError("bytes can hold only ASCII characters");
  const plain = text.replace(/b/i, "");
  // In bytes, \u is no escape.
  const escaped = /^r/i.test(plain)
    ? plain
    : plain.replaceAll(/\\[\s\S]/g, (pair) => (/[uUN]/.test(pair) ? `\\${pair}` : pair));
  return { bytes: stringValue(escaped) };
}

/** A string with its quotes, and any prefix `r` or `u`. */
export function stringValue(text: string): string {
  const quoted = text.replace(/^[ru]/i, "");
  const fence = quoted.length >= 6 && /^("""|''')/.test(quoted) ? 3 : 1;
  if (!CLOSED.test(quoted)) throw new PythonSyntaxError("this string is never closed");
  const body = quoted.slice(fence, -fence);
  if (/^r/i.test(text)) return body;
  return body.replaceAll(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|.)/gs,
    (whole, code: string) => {
      if (/^[0-7]/.test(code)) return String.fromCodePoint(Number.parseInt(code, 8));
      if (!/^[xuUN]/.test(code)) return SIMPLE_ESCAPES[code] ?? whole;
      const point = Number.parseInt(code.slice(1), 16);
      if (point <= 0x10ffff) return String.fromCodePoint(point);
      throw new PythonSyntaxError(`the escape ${whole} is incomplete or not supported`);
    },
  );
}
