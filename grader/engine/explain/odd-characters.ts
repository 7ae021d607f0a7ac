// Code that is pasted from a PDF, a slide or a chat brings characters that look right, or show as nothing.
import type { Raised } from "../../runners/protocol.ts";
import { clipped } from "../../support/wording.ts";

const UNSEEN = /(?![ \t])[\p{Z}\p{C}\p{Default_Ignorable_Code_Point}]/gu;

/** Each kind of character, what to call it, and what to do about it. */
const KINDS: [RegExp, name: string, fix: string][] = [
  [/[‘’‚‛“”„‟«»′″´＂＇]/u, "curly quotes", `Retype them in your editor as straight quotes, " or '`],
  [/\p{Zs}/u, "a character that only looks like a space", "Delete it, and type a space"],
  [new RegExp(UNSEEN, "u"), "an invisible character", "Delete it, or retype the line"],
  [/[\p{Pd}\u2212]/u, "a dash", "Retype it as a minus sign, -"],
  [/\ufffd/u, "a character that was not saved as UTF-8", "Retype the line, and save the file as UTF-8"],
  [
    /./su,
    "a character that Python does not know",
    "Retype it with a plain key, or put it in a string or a comment",
  ],
];

/** Names and shows the character behind a syntax error, if one is to blame. */
export function oddCharacterAdvice({ message, frames }: Raised, source: string): string | undefined {
  const number = frames.at(-1)?.line ?? 0;
  const line = source.split(/\r\n?|\n/)[number - 1] ?? "";
  const code = /^invalid (?:non-printable )?character .*U\+([\dA-F]{4,5})\)?$/.exec(message)?.[1];
  // A string that is closed with a curly quote only seems to have no end.
  const closing = /^unterminated string/.test(message) && /["'][^"']*([’”])[^\p{L}]*$/u.exec(line)?.[1];
  const character = code ? String.fromCodePoint(Number.parseInt(code, 16)) : closing;
  if (!character) return undefined;
  const [, name, fix] = KINDS.find(([kind]) => kind.test(character)) ?? [];
  const marked = clipped(line.replaceAll(UNSEEN, "␣").trim(), 120);
  const shown = character.search(UNSEEN) < 0 ? ` (${character}).` : `, marked ␣ here: ${marked}`;
  return `Line ${number} has ${name}${shown}\n${fix}. Such characters come with text that is pasted from a document, so look for more.`;
}
