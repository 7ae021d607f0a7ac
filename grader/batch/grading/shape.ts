import { createHash } from "node:crypto";
import type { Submission } from "../../model/submission.ts";
import { toText } from "../../support/files.ts";

/** With fewer tokens of their own, about a dozen lines, two students can well write the same. */
const LEAST_TOKENS = 80;

const REST = String.raw`|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|[\p{L}\p{N}_]+|\n|\S`;
/** Tokens, not a parser's tree, so that code which does not load has a shape too. The group is a comment or a prefix. */
const PYTHON = new RegExp(`(#.*|[rRuUbBfF]{1,2}(?=["']))|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)${REST}`, "gu");
const JAVASCRIPT = new RegExp(String.raw`(//.*|/\*[^]*?(?:\*/|$))${REST}`, "gu");

const KEYWORDS = new Set(
  `and as assert break class continue def del elif else except False finally for from global if import in is lambda None
  nonlocal not or pass raise return True try while with yield case catch false function new null of switch throw true`.split(
    /\s+/,
  ),
);
/** What a formatter adds and drops. */
const LAYOUT = new Set("(),;\\");

const isString = (token: string): boolean => /^["']/.test(token);

function normalised(token: string): string {
  // The braces of an f-string hold names too.
  if (isString(token)) return `"${token.replaceAll(/["'\\]/g, "").replaceAll(/\{[^{}]*\}/g, "{}")}`;
  return /^[\p{L}_]/u.test(token) && !KEYWORDS.has(token) ? "name" : token;
}

/** The tokens of each line that has any. A string that stands alone is a docstring, and so a comment. */
function linesOf(source: string, pattern: RegExp): string[][] {
  const lines: string[][] = [];
  let [line, depth]: [string[], number] = [[], 0];
  for (const [token, comment] of `${source.replaceAll(/\r\n?/g, "\n")}\n`.matchAll(pattern)) {
    if (token === "\n" && (depth <= 0 || pattern === JAVASCRIPT)) {
      if (!line.every(isString)) lines.push(line);
      [line, depth] = [[], 0];
    } else if (!comment && token !== "\n") {
      depth += Number("([{".includes(token)) - Number(")]}".includes(token));
      if (!LAYOUT.has(token)) line.push(normalised(token));
    }
  }
  return [...lines, line];
}

const starterLines = new WeakMap<readonly string[], string[]>();

/** A hash that is the same for code that differs only in comments, layout, names and the order of its functions. */
export function shapeOf(
  { files, language }: Pick<Submission, "files" | "language">,
  starter: readonly string[],
): string | undefined {
  const lines = [...files]
    .filter(([path]) => /\.(?:py|[cm]?[jt]s)$/i.test(path))
    .flatMap(([, content]) => [
      ["def"],
      ...linesOf(toText(content), language === "python" ? PYTHON : JAVASCRIPT),
    ]);
  const given =
    starterLines.get(starter) ??
    starter.flatMap((text) => linesOf(text, PYTHON)).map((line) => line.join(" "));
  starterLines.set(starter, given);
  const unused = [...given];
  let ownTokens = 0;
  for (const line of lines) {
    const place = unused.indexOf(line.join(" "));
    if (place < 0) ownTokens += line.length;
    else unused.splice(place, 1);
  }
  if (ownTokens < LEAST_TOKENS) return undefined;
  const pieces = lines
    .flat()
    .join(" ")
    .split(/ (?=(?:def|class|function)(?: |$))/);
  return createHash("sha256").update(pieces.sort().join("\n")).digest("hex");
}
