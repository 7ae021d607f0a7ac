import { distance } from "fastest-levenshtein";

const simplified = (name: string): string => name.toLowerCase().replaceAll(/[-_]/g, "");

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function closestName(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = simplified(name);
  let best: string | undefined;
  let bestDistance = wanted.length < 4 ? 2 : Math.max(3, Math.floor(wanted.length / 3) + 1);
  for (const candidate of candidates) {
    const apart = distance(wanted, simplified(candidate));
    if (candidate !== name && apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** `Did you mean "x"?` when a candidate is close, else the list of candidates. */
export function suggestName(name: string, candidates: readonly string[]): string {
  const closest = closestName(name, candidates);
  return closest ? `Did you mean "${closest}"?` : `Use one of: ${candidates.join(", ")}.`;
}

/** A count with its noun: "1 case", "2 cases". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Text with terminal escapes and other control characters spelled out. Newlines and tabs stay. */
export function printable(text: string): string {
  return text.replaceAll(
    /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu,
    escapeCharacter,
  );
}

/** One character as Python escapes it: `\x1b`, `\u200b`. */
export function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [prefix, width] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${prefix}${code.toString(16).padStart(width, "0")}`;
}

/** Text cut to a length, saying how much was left out. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length)}… (${counted(text.length - length, "more character")})`;
}

/** A few items in a sentence, and how many more there are. */
export function listed(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}
