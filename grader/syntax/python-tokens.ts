import type { Value } from "../model/value.ts";

/** Text that is not in the subset of Python that cases use. */
export class PythonSyntaxError extends Error {
  override name = "PythonSyntaxError";
  /** Where in the text the trouble starts. */
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** A name, a literal, one punctuation mark, or the end of the text. */
export interface Token {
  kind: "name" | "number" | "string" | "bytes" | "mark" | "end";
  text: string;
  value: Value;
  offset: number;
}

const DIGITS = String.raw`\d(?:_?\d)*`;
const TOKEN = new RegExp(
  [
    String.raw`(?<space>[ \t\r\n]+|#[^\n]*)`,
    String.raw`(?<string>(?:[bB][rR]?|[rR][bB]?|[uU])?(?:"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^\\"\r\n])*"|'(?:\\[^]|[^\\'\r\n])*'))`,
    String.raw`(?<number>0[xX](?:_?[\da-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+|(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:[eE][+-]?${DIGITS})?)`,
    String.raw`(?<name>[\p{XID_Start}_]\p{XID_Continue}*)`,
    String.raw`(?<mark>[()\[\]{},:.=+\-])`,
  ].join("|"),
  "uy",
);

/** Splits Python into tokens. A line may break only inside brackets. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  let lineEnded = false;
  if (source.includes("\0"))
    throw new PythonSyntaxError("a NUL character is not allowed", source.indexOf("\0"));
  for (let offset = 0; offset < source.length; ) {
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(source);
    if (!match?.groups) throw unexpectedCharacter(source, offset);
    const text = match[0];
    const { space, string, number, name } = match.groups;
    if (space !== undefined) lineEnded ||= depth === 0 && tokens.length > 0 && /[\r\n]/.test(text);
    else if (lineEnded)
      throw new PythonSyntaxError("a second line starts here, but only one is allowed", offset);
    else if (/^r?b/i.test(string ?? ""))
      tokens.push({ kind: "bytes", text, value: bytesValue(text, offset), offset });
    else if (string) tokens.push({ kind: "string", text, value: stringValue(text, offset), offset });
    else if (number) tokens.push({ kind: "number", text, value: numberValue(text, offset), offset });
    else if (name) tokens.push({ kind: "name", text: text.normalize("NFKC"), value: null, offset });
    else {
      depth += Number("([{".includes(text)) - Number(")]}".includes(text));
      tokens.push({ kind: "mark", text, value: null, offset });
    }
    offset += text.length;
  }
  tokens.push({ kind: "end", text: "", value: null, offset: source.length });
  return tokens;
}

function unexpectedCharacter(source: string, offset: number): PythonSyntaxError {
  const character = String.fromCodePoint(source.codePointAt(offset) ?? 0);
  if (`"'`.includes(character)) return new PythonSyntaxError("this string is never closed", offset);
  if ("“”‘’".includes(character)) return new PythonSyntaxError(`${character} is a curly quote`, offset);
  return new PythonSyntaxError(`"${character}" is not allowed here`, offset);
}

function numberValue(text: string, offset: number): Value {
  const digits = text.replaceAll("_", "");
  if (!/^0[xob]/i.test(digits) && /[.e]/i.test(digits)) return { float: floatText(Number(digits)) };
  if (/^0+[1-9]/.test(digits)) throw new PythonSyntaxError("a whole number cannot start with 0", offset);
  const whole = BigInt(digits);
  return whole <= Number.MAX_SAFE_INTEGER ? Number(whole) : { int: String(whole) };
}

function floatText(number: number): string {
  if (!Number.isFinite(number)) return "inf";
  return /^\d+$/.test(String(number)) ? `${number}.0` : String(number);
}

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

function bytesValue(text: string, offset: number): Value {
  if (/[^\0-\x7f]/.test(text)) throw new PythonSyntaxError("bytes can hold only ASCII characters", offset);
  const plain = text.replace(/b/i, "");
  // In bytes, \u is no escape.
  const escaped = /^r/i.test(plain)
    ? plain
    : plain.replaceAll(/\\[\s\S]/g, (pair) => (/[uUN]/.test(pair) ? `\\${pair}` : pair));
  return { bytes: stringValue(escaped, offset) };
}

function stringValue(text: string, offset: number): string {
  const quoted = text.replace(/^[ru]/i, "");
  const fence = quoted.length >= 6 && /^("""|''')/.test(quoted) ? 3 : 1;
  const body = quoted.slice(fence, -fence);
  if (/^r/i.test(text)) return body;
  return body.replaceAll(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|.)/gs,
    (whole, code: string) => {
      if (/^[0-7]/.test(code)) return String.fromCodePoint(Number.parseInt(code, 8));
      if (!/^[xuUN]/.test(code)) return SIMPLE_ESCAPES[code] ?? whole;
      const point = Number.parseInt(code.slice(1), 16);
      if (point <= 0x10ffff) return String.fromCodePoint(point);
      throw new PythonSyntaxError(`the escape ${whole} is incomplete or not supported`, offset);
    },
  );
}
