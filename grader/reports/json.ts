// JSON.stringify leaves these as they are, and a terminal would act on them.
const CONTROLS = /[\x7f-\x9f\p{Bidi_Control}\u2028\u2029]/gu;

/** Indented JSON that is safe to print on a terminal. */
export function jsonText(data: unknown): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(data, undefined, 2).replaceAll(CONTROLS, escaped)}\n`;
}
