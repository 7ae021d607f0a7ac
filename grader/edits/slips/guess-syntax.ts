// Edits for a file that Python cannot read. There is no tree to trust, so they work on lines and their tokens.

import { KEYWORDS } from "../../syntax/words.ts";
import type { Guess } from "./guess.ts";
import { nearWords } from "./python-words.ts";

/** Where Python gave up, and why. */
export interface SyntaxSlip {
  line: number;
  message: string;
}

const TOKEN =
  /#.*|[a-z]?"(?:\\.|[^"\\])*"|[a-z]?'(?:\\.|[^'\\])*'|[\p{L}_][\p{L}\p{N}_]*|\d+\.?\d*|[-+*/<>=!%]=|\*\*|\/\/|->|\S/gu;
const HEADING = /^\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b/;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** What other languages, and word processors, write instead. */
const REWRITES: [RegExp, string][] = [
  [/\belse\s*if\b|\belsif\b/g, "elif"],
  [/\belse\s+[^:\s].*:/g, "else:"],
  [/\belif\s*:/g, "else:"],
  [/\s*&&\s*/g, " and "],
  [/\s*\|\|\s*/g, " or "],
  [/!(?!=)\s*/g, "not "],
  [/=</g, "<="],
  [/=>/g, ">="],
  [/=!|<>|!==|=\/=|≠|\bnot\s*==?/g, "!="],
  [/([<>=!+-]) +=/g, "$1="],
  [/(?<![<>=!+\-*/])=(?!=)/g, "=="],
  [/(\S)\s*\+\+/g, "$1 += 1"],
  [/\bis (not )?in\b/g, "$1in"],
  [/[“”„]/g, '"'],
  [/[‘’`]/g, "'"],
  [/[–—−]/g, "-"],
  [/\u00a0/g, " "],
  [/\s*(;|\{|\bthen\b:?|\bdo\b:?)\s*$/g, ":"],
  [/\s*[:;.,]\s*$/g, ""],
  [/\bprint\s+([^(\s].*)/g, "print($1)"],
  [/\b(def\s+\w+)\s*:/g, "$1():"],
  [/\b(def\s+\w+)\s*:/g, "$1(self):"],
  [/\b(\d+)([A-Za-z_(])/g, "$1 * $2"],
  [/\b(and|or) +(?=[<>]|[=!]=)(?<=\b([\w.[\]]+) *[<>=!]=? *\S+ +\w+ +)/g, "$1 $2 "],
];

/** Guesses for a file with a syntax error. Python may notice a slip some lines after it. */
export function guessSyntax(source: string, { line, message }: SyntaxSlip): Guess[] {
  const lines = source.split("\n");
  const isCode = (index: number): boolean => /^\s*[^\s#]/.test(lines[index] ?? "");
  const at = Math.min(line, lines.length) - 1;
  const earlier = lines
    .map((_, index) => index)
    .filter((index) => index < at && isCode(index))
    .reverse();
  const named = [...message.matchAll(/on line (\d+)/g)].map(([, number]) => Number(number) - 1);
  const isIndentation = /indent|tabs/.test(message);
  const suspects = new Map([
    ...earlier.slice(0, 2).map((index, rank) => [index, 0.3 / (1 + 2 * rank)] as const),
    ...named.map((index) => [index, 0.8] as const),
    [at, 1] as const,
  ]);

  const guesses: Guess[] = [];
  const offer = (index: number, odds: number, kind: Guess["kind"], text: string): void => {
    const from = lines.slice(0, index).reduce((sum, one) => sum + one.length + 1, 0);
    const old = lines[index] ?? "";
    if (text !== old) guesses.push({ kind, odds, from, to: from + old.length, text });
  };
  for (const [index, weight] of suspects) {
    for (const [odds, text] of rewritten(lines[index] ?? "", message))
      offer(index, odds * weight * (isIndentation ? 0.05 : 1), "syntax", text);
  }
  if (isIndentation || /outside|not properly|invalid syntax/.test(message)) {
    const later = lines.findIndex((_, index) => index > at && isCode(index));
    for (const [rank, index] of [at, ...earlier.slice(0, 40)].entries()) {
      const own = indentOf(lines[index]);
      const above = earlier.filter((other) => other < index).map((other) => lines[other] ?? "");
      const opens = /:\s*(#.*)?$/.test(above[0] ?? "");
      const unit = /\n(\t| +)\S/.exec(source)?.[1] ?? "    ";
      // Further back, only a line that is out of step with the rest is suspect.
      const isOdd =
        own.replaceAll(unit, "") !== "" ||
        indentOf(lines[index + 1]).length > own.length + unit.length ||
        (opens && own.length !== indentOf(above[0]).length + unit.length);
      if (rank > 1 && !isOdd) continue;
      const levels = opens
        ? [indentOf(above[0]) + unit]
        : [...above.slice(0, 12), lines[later]].map(indentOf);
      for (const [order, level] of [...new Set([...levels, own + unit])].entries()) {
        const odds = (isIndentation ? 30 : 8) * (isOdd ? 1.3 : 1) * (rank === 0 ? 1 : 0.8) * 0.95 ** order;
        offer(index, odds, "indentation", level + (lines[index] ?? "").trimStart());
      }
    }
  }
  const seen = new Set<string>();
  return guesses
    .sort((a, b) => b.odds - a.odds)
    .filter(({ from, text }) => seen.size < seen.add(`${from} ${text}`).size);
}

const indentOf = (line = ""): string => /^\s*/.exec(line)?.[0] ?? "";

/** The ways to put one line right, with their odds. */
function* rewritten(line: string, message: string): Generator<[odds: number, text: string]> {
  const all = [...line.matchAll(TOKEN)].map(({ 0: text, index }) => ({
    text,
    from: index,
    to: index + text.length,
  }));
  const tokens = all.filter(({ text }) => text[0] !== "#");
  const end = tokens.at(-1)?.to ?? 0;
  const [code, comment] = [line.slice(0, end), line.slice(end)];
  const put = (from: number, to: number, text: string): string => line.slice(0, from) + text + line.slice(to);
  const isHeading = HEADING.test(code);
  if (isHeading && !code.endsWith(":")) yield [50, put(end, end, ":")];
  for (const [pattern, text] of REWRITES) {
    yield [30, code.replace(pattern, text) + comment];
    for (const { index } of [...code.matchAll(pattern)].slice(0, 4)) {
      const one = new RegExp(pattern.source, "y");
      one.lastIndex = index;
      yield [31, code.replace(one, text) + comment];
    }
  }
  if (!isHeading && code.endsWith(":"))
    for (const word of ["if", "for", "while", "elif"]) yield [12, line.replace(/\S/, `${word} $&`)];

  const open: string[] = [];
  let surplus = 0;
  for (const { text } of tokens) {
    if (text in CLOSERS) open.push(text);
    else if (/^[)\]}]$/.test(text) && !open.pop()) surplus += 1;
  }
  const isMismatched = /does not match/.test(message);
  const stray = tokens.find(({ text }) => /^["']$/.test(text));
  const hasOddQuotes = stray !== undefined || /string literal/.test(message);
  if (hasOddQuotes) {
    // Which quote lacks its partner is not known, so each place between two characters is tried, likely ones first.
    for (let index = indentOf(line).length; index <= line.length; index += 1) {
      const odds =
        /^\s*([)+,\]:*]|$)/.test(line.slice(index)) || /([(+,=[]|return) ?$/.test(line.slice(0, index))
          ? 20
          : 4;
      for (const quote of new Set(line.match(/["']/g))) {
        yield [odds, put(index, index, quote)];
        if (/["']/.test(line[index] ?? "")) yield [25, put(index, index + 1, quote)];
      }
      if (/["']/.test(line[index] ?? "")) yield [15, put(index, index + 1, "")];
    }
    yield [20, `${line}"""`];
    yield [20, line.replace(/(?<!")""?(?!")\s*$/, '"""')];
    return;
  }

  for (const [index, { text, from, to }] of tokens.entries()) {
    const next = tokens[index + 1];
    const endsValue = /[\w"')\]}]$/u.test(text) && !KEYWORDS.includes(text);
    const lateness = 1 + index / tokens.length;
    if (endsValue || text in CLOSERS) {
      const closers = isMismatched ? [")", "]"] : open.map((one) => CLOSERS[one] ?? "");
      for (const closer of new Set(closers))
        yield [(next && next.text !== ":" ? 14 : 20) * lateness, put(to, to, closer)];
    }
    if (surplus > 0 || isMismatched)
      for (const opener of "([") yield [opener === "(" ? 12 : 8, put(from, from, opener)];
    if (/^[)\]}]$/.test(text) && (surplus > 0 || isMismatched)) yield [14 * lateness, put(from, to, "")];
    if (text in CLOSERS && (open.length > 0 || isMismatched)) yield [11, put(from, to, "")];
    if (isMismatched && /^[()[\]{}]$/.test(text))
      for (const other of text in CLOSERS ? "([{" : ")]}")
        yield [text in CLOSERS ? 28 : 30, put(from, to, other)];
    // Two values side by side lack what joins them, or one of them is a misspelt keyword.
    const isJammed =
      endsValue && next !== undefined && /^[\w"'([]/u.test(next.text) && !KEYWORDS.includes(next.text);
    if (isJammed && (next.from > to || !/^[([]/.test(next.text) || /[)"']$/.test(text))) {
      for (const joint of [",", " +", " in", " =", " ==", " *", " and", " -"])
        yield [joint.length < 3 ? 16 : 14, put(to, to, joint)];
      for (const joint of ["_", ".", ""]) yield [12, put(to, next.from, joint)];
    }
    if (!next && endsValue && !isHeading) yield [6, put(to, to, ",")];
    if (/^[a-z]/i.test(text) && !KEYWORDS.includes(text))
      for (const [word, odds] of nearWords(text, KEYWORDS))
        yield [(index === 0 || isJammed ? 40 : 15) * Math.max(odds, 0.4), put(from, to, word)];
    yield [3, put(from, next?.from ?? to, "")];
    if (/^[.,:;=]$|^==$/.test(text))
      for (const other of [".", ",", ":", "=", "=="]) yield [4, put(from, to, other)];
  }
}
