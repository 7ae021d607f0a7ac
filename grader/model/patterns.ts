/** How a pattern is applied. */
export interface PatternOptions {
  matchCase?: boolean;
  /** `^` and `$` are the ends of each line. */
  byLine?: boolean;
}

/** What `\w`, `\d` and `\s` stand for, as the insides of brackets. */
type Classes = Record<string, string>;

const UNICODE: Classes = { w: "\\p{L}\\p{N}_", d: "\\p{Nd}", s: "\\p{White_Space}\\x1c-\\x1f" };
const ASCII: Classes = { w: "a-zA-Z0-9_", d: "0-9", s: "\\t-\\r " };

const ESCAPE = String.raw`\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|0[0-7]{0,2}|[0-3][0-7]{2}|[pP]\{[\w=]+\}|c[A-Za-z]|[^])`;
// A `]` that comes first is a member, but for JavaScript's `[^]*`.
const BRACKETS = String.raw`\[\^\](?=[*+?{])|\[\^?\]?(?:\\[^]|[^\]\\])*\]`;
const REPEAT = String.raw`\{(?:\d+|\d*,\d*)\}`;
const NAMED = String.raw`\(\?P<|\(\?P=\w+\)|\\k<\w+>`;
const PART = new RegExp(String.raw`${NAMED}|${ESCAPE}|${BRACKETS}|${REPEAT}|[\]{}]`, "gu");
const MEMBER = new RegExp(`(${ESCAPE}|[^])(?:-(${ESCAPE}|[^]))?`, "gu");

/** A regular expression as a TA writes it for Python. It throws if there is a mistake in it. */
export function compilePattern(source: string, { matchCase, byLine }: PatternOptions = {}): RegExp {
  const [prefix = "", inline = ""] = /^\(\?([aimsu]+)\)/.exec(source) ?? [];
  const flags = new Set(`gu${inline.replaceAll("a", "")}${matchCase ? "" : "i"}${byLine ? "m" : ""}`);
  const classes = inline.includes("a") ? ASCII : UNICODE;
  const translated = source.slice(prefix.length).replaceAll(PART, (part) => translatedPart(part, classes));
  try {
    return new RegExp(translated, [...flags].join(""));
  } catch (error) {
    const reason = (error as Error).message.split(": ").at(-1);
    throw new SyntaxError(`Invalid regular expression: /${source}/: ${reason}`);
  }
}

/** Whether a pattern is found anywhere in a text. */
export const isFoundIn = (text: string, source: string, options: PatternOptions): boolean =>
  compilePattern(source, options).test(text);

// JavaScript knows letters only under its `u` flag, which also refuses much that Python takes as plain text.
function translatedPart(part: string, classes: Classes): string {
  const word = `[${classes.w}]`;
  if (part === "\\b") return `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
  // V8 also tries the middle of an emoji, where it sees no character on either side.
  if (part === "\\B") return `(?:(?<=${word})(?=${word})|(?<!${word})(?=$|[^${classes.w}]))`;
  if (part === "\\A") return "^(?<![^])";
  if (part === "\\Z" || part === "\\z") return "$(?![^])";
  if (part === "(?P<") return "(?<";
  if (part.startsWith("(?P=")) return `\\k<${part.slice(4, -1)}>`;
  if (/^\\([1-9]$|k<)/.test(part)) return part;
  if (part.length === 1) return `\\${part}`;
  if (part.startsWith("{")) return part.replace("{,", "{0,");
  if (part.startsWith("[")) return translatedBrackets(part, classes);
  return classOf(part, classes) ?? character(part);
}

function translatedBrackets(brackets: string, classes: Classes): string {
  const not = brackets[1] === "^" ? "^" : "";
  const opposites: string[] = [];
  const one = (member: string): string => {
    const set = classOf(member, classes);
    if (!set?.startsWith("[^")) return set?.slice(1, -1) ?? character(member);
    opposites.push(set);
    return "";
  };
  const members = brackets.slice(1 + not.length, -1).replaceAll(MEMBER, (_, from: string, to?: string) => {
    if (to === undefined) return one(from);
    return [one(from), one(to)].join((classOf(from, classes) ?? classOf(to, classes)) ? "\\-" : "-");
  });
  if (opposites.length === 0) return `[${not}${members}]`;
  // Brackets do not nest. Looking ahead, unlike a choice between sets that overlap, leaves nothing to try again.
  return `(?:(?${not ? "!" : "="}[${members}]|${opposites.join("|")})[^])`;
}

function classOf(part: string, classes: Classes): string | undefined {
  if (!/^\\[wds]$/i.test(part)) return undefined;
  const name = part.slice(1).toLowerCase();
  return `[${part.endsWith(name) ? "" : "^"}${classes[name]}]`;
}

/** One character or escape, in a form that means the same inside and outside brackets. */
function character(part: string): string {
  if (/^\\([bfnrtv]$|[xucpP].)/.test(part)) return part;
  const text = part.replace(/^\\/, "");
  const byCode = (code = 0): string => `\\u{${code.toString(16)}}`;
  if (part === "\\a") return byCode(7);
  if (/^\\U./.test(part)) return `\\u{${text.slice(1)}}`;
  return byCode(/^\\[0-7]/.test(part) ? Number.parseInt(text, 8) : text.codePointAt(0));
}
