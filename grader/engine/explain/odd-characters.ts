// Code that is pasted from a PDF, a slide or a chat brings characters that look right, or show as nothing.
import type { Raised } from "../../runners/protocol.ts";
import { clipped, listed } from "../../support/wording.ts";

const CURLY = /[‘’‚‛“”„‟«»′″´＂＇]/u;
const UNSEEN = /(?![ \t])[\p{Z}\p{C}\p{Default_Ignorable_Code_Point}]/u;

/** Each kind of character, what to call it, and what to do about it. */
const KINDS: [RegExp, name: string, fix: string][] = [
  [CURLY, "curly quotes", `Retype them in your editor as straight quotes, " or '`],
  [/[\u00a0\u2007\u202f]/u, "a no-break space", "It looks like a space. Delete it, and type a space"],
  [/(?! )\p{Zs}/u, "an unusual kind of space", "Delete it, and type a space"],
  [
    /[\u200b-\u200d\u2060\ufeff]/u,
    "a zero-width character",
    "It cannot be seen. Delete it, or retype the line",
  ],
  [UNSEEN, "an invisible character", "Delete it, or retype the line"],
  [/[\p{Pd}\u2212]/u, "a dash", "Retype it as a minus sign, -"],
  [
    /\ufffd/u,
    "a character that was not saved as UTF-8",
    "Retype the line, and save the file with the encoding UTF-8",
  ],
];

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

/** The character that Python refused. A string that is closed with a curly quote only seems to have no end. */
function culpritIn({ message }: Raised, line: string): string | undefined {
  const code = /^invalid (?:non-printable )?character .*U\+([\dA-F]{4,5})\)?$/.exec(message)?.[1];
  if (code) return String.fromCodePoint(Number.parseInt(code, 16));
  return /^unterminated string/.test(message) ? /["'][^"']*([’”])[^\p{L}]*$/u.exec(line)?.[1] : undefined;
}

/** Names and shows the character behind a syntax error, if one is to blame. */
export function oddCharacterAdvice(error: Raised, source: string): string | undefined {
  const lines = source.split(/\r\n?|\n/);
  const number = error.frames.at(-1)?.line ?? 0;
  const line = lines[number - 1] ?? "";
  const character = culpritIn(error, line);
  if (character === undefined) return undefined;
  const plain = character
    .normalize("NFKC")
    .replace("×", "*")
    .replace("÷", "/")
    .replace("≤", "<=")
    .replace("≥", ">=")
    .replace("≠", "!=");
  const other = /^[!-~]+$/.test(plain)
    ? `Retype it as ${plain}`
    : "Delete it, or put it in a string or a comment";
  const [pattern, name, fix] = KINDS.find(([kind]) => kind.test(character)) ?? [
    undefined,
    `the character ${character}`,
    other,
  ];

  const isAlike = (one: string): boolean => (pattern === CURLY ? CURLY.test(one) : one === character);
  const marked = [...line]
    .map((one) => (UNSEEN.test(one) ? `[${codeOf(one)}]` : one))
    .join("")
    .replaceAll(/(\[U\+\w+\])\1+/g, (run, one) => `${one}×${run.length / one.length}`);
  const shown = UNSEEN.test(character) ? `, marked here: ${clipped(marked.trim(), 120)}` : ".";
  const others = lines.flatMap((text, index) =>
    index + 1 > number && [...text].some(isAlike) ? [`${index + 1}`] : [],
  );
  const more =
    others.length > 0 ? ` Look at ${others.length > 1 ? "lines" : "line"} ${listed(others)} too.` : "";
  const codes = pattern === CURLY ? [...new Set([...line].filter(isAlike))].join(" ") : codeOf(character);
  return `Line ${number} has ${name} (${codes})${shown}\n${fix}. Such characters come with text that is pasted from a document.${more}`;
}
