// Makes the characters that a screen would hide visible, and names them.
import { escapeCharacter } from "../../support/wording.ts";

const INVISIBLE = /(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\t": "\\t", "\r": "\\r" };
const NAMES: Record<string, string> = {
  " ": "a space",
  "\n": "the end of the line",
  "\t": "a tab",
  "\r": "a carriage return",
  "\u00a0": "a no-break space",
};

/** Stands for a space that matters. A dot would be lost among the dots of a board. */
export const SPACE_MARK = "␣";

/** Text with every invisible character but spaces and newlines spelled as Python would. */
export function visible(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text.replaceAll(INVISIBLE, (character) => SHORT_ESCAPES[character] ?? escapeCharacter(character));
}

/** "a space", "the end of the line", or the character in quotes. */
export function characterName(character: string | undefined): string {
  if (character === undefined) return "the end of the output";
  return NAMES[character] ?? `"${visible(character)}"`;
}
