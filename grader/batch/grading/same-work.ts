import { createHash } from "node:crypto";
import type { Submission } from "../../model/submission.ts";
import type { Language } from "../../model/value.ts";
import { toText } from "../../support/files.ts";
import { nodesNamed, parsePython } from "../../syntax/tree.ts";
import { KEYWORDS } from "../../syntax/words.ts";
import type { Flag } from "../records/flags.ts";
import type { Member } from "../records/hand-in.ts";
import { labelOf } from "../records/record.ts";

type Author = Pick<Member, "student" | "handIn">;

const MOST_NAMED = 5;

const shapesOf = ({ handIn }: Author): string[] => [
  ...new Set(handIn.attempts.flatMap(({ shape }) => shape ?? [])),
];
const firstEntry = ({ handIn }: Author): string | undefined => handIn.attempts[0]?.entries[0];

const areOneTeam = (a: Author, b: Author): boolean =>
  (a.student.group !== undefined && a.student.group === b.student.group) || firstEntry(a) === firstEntry(b);

/** Gives, for each shape of a student's code, the flag that names the first few others who handed it in, in any attempt. */
export function sameWorkFinder(authors: readonly Author[]): (author: Author) => Record<string, Flag> {
  const byShape = new Map<string, Author[]>();
  for (const author of authors) {
    for (const shape of shapesOf(author)) if (!byShape.get(shape)?.push(author)) byShape.set(shape, [author]);
  }
  return (author) => {
    const flags: Record<string, Flag> = {};
    for (const shape of shapesOf(author)) {
      const found: Author["student"][] = [];
      for (const other of byShape.get(shape) ?? []) {
        if (other.student.id === author.student.id || areOneTeam(author, other)) continue;
        if (found.push(other.student) > MOST_NAMED) break;
      }
      const named = found.slice(0, MOST_NAMED);
      const who = named.map(labelOf).join(", ");
      const message = `The code is the same as that of ${who}${found.length > MOST_NAMED ? " and others" : ""}, but for comments, layout and names.`;
      if (named.length > 0) flags[shape] = { kind: "same-work", message, others: named.map(({ id }) => id) };
    }
    return flags;
  };
}

/** With fewer tokens of their own, about a dozen lines, two students can well write the same. */
const LEAST_TOKENS = 80;

/** The words that JavaScript has besides Python's. */
const RESERVED = new Set([
  ...KEYWORDS,
  ..."True False None case catch false function new null of switch throw true".split(" "),
]);
/** What a formatter adds and drops. */
const LAYOUT = new Set("(),;\\");
const WORD_OR_MARK = /[\p{L}\p{N}_]+|\n|\S/gu;
const TEXTS = new Set(["Comment", "String", "FormatString"]);

/** Strings without their prefixes, words, single marks and newlines, also of code that does not load. */
function pythonTokens(source: string): string[] {
  const parts: string[][] = [];
  let done = 0;
  for (const { name, from, to } of nodesNamed(parsePython(source).topNode, TEXTS)) {
    if (from < done) continue;
    parts.push(source.slice(done, from).match(WORD_OR_MARK) ?? []);
    if (name !== "Comment") parts.push([source.slice(from, to).replace(/^\w+/, "")]);
    done = to;
  }
  return [...parts.flat(), ...(source.slice(done).match(WORD_OR_MARK) ?? [])];
}

const JAVASCRIPT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?|[\p{L}\p{N}_]+|\n|\S)/gu;

const javaScriptTokens = (source: string): string[] =>
  [...source.matchAll(JAVASCRIPT)].flatMap(([, token]) => token ?? []);

const isString = (token: string): boolean => /^["']/.test(token);

function normalised(token: string): string {
  // The braces of an f-string hold names too.
  if (isString(token)) return `"${token.replaceAll(/["'\\]/g, "").replaceAll(/\{[^{}]*\}/g, "{}")}`;
  return /^[\p{L}_]/u.test(token) && !RESERVED.has(token) ? "name" : token;
}

/** The tokens of each line that has any. A string that stands alone is a docstring, and so a comment. */
function linesOf(source: string, language: Language): string[][] {
  const lines: string[][] = [];
  let [line, depth]: [string[], number] = [[], 0];
  const tokensOf = language === "python" ? pythonTokens : javaScriptTokens;
  for (const token of tokensOf(`${source.replaceAll(/\r\n?/g, "\n")}\n`)) {
    if (token === "\n" && (depth <= 0 || language !== "python")) {
      if (!line.every(isString)) lines.push(line);
      [line, depth] = [[], 0];
    } else if (token !== "\n") {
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
    .flatMap(([, content]) => [["def"], ...linesOf(toText(content), language)]);
  const given =
    starterLines.get(starter) ??
    starter.flatMap((text) => linesOf(text, "python")).map((line) => line.join(" "));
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
