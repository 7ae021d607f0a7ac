// A mend as a diff, and back again.
import { diffWordsWithSpace, structuredPatch } from "diff";
import { UsageError } from "../../support/errors.ts";
import { type Files, toBytes, toText } from "../../support/files.ts";

/** A file's text with LF line ends and no byte order mark, which is what edits and diffs count in. */
export const sourceOf = (bytes: Uint8Array): string => toText(bytes).replaceAll(/\r\n?/g, "\n");

/** A unified diff without context. */
export function diffOf(file: string, before: string, after: string): string {
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count === 0 ? start - 1 : start},${count}`;
  const { hunks } = structuredPatch(file, file, `${before}\n`, `${after}\n`, "", "", { context: 0 });
  return hunks
    .map(({ oldStart, oldLines, newStart, newLines, lines }) =>
      [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@ ${file}`, ...lines, ""].join("\n"),
    )
    .join("");
}

interface Change {
  from: number;
  to: number;
  text: string;
}

/**
 * The files with the mends of these causes applied together, even where several change one line.
 * Mends share the edits of a chain, which are made once. Where two disagree, the one that scores more wins.
 */
export function applyMends(
  files: Files,
  causes: readonly { mend?: { diff: string; score: number } }[],
): Files {
  const taken = new Map<string, Change[]>();
  for (const { diff } of causes.flatMap(({ mend }) => mend ?? []).sort((a, b) => b.score - a.score)) {
    for (const [, start, count, file = "", body = ""] of diff.matchAll(HUNK)) {
      const earlier = taken.get(file) ?? [];
      const changes = changesOf(files, file, Number(start) - (count === "0" ? 0 : 1), body);
      taken.set(file, [...earlier, ...changes.filter((one) => !earlier.some((other) => clash(one, other)))]);
    }
  }
  return new Map([...files].map(([file, bytes]) => [file, changed(bytes, taken.get(file))]));
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \S+ @@ (.+)\n((?:[-+][^\n]*\n)+)/gm;

const clash = (a: Change, b: Change): boolean =>
  (a.from < b.to && b.from < a.to) ||
  (a.from === b.from && (a.text === b.text || (a.to > a.from && b.to > b.from)));

/** A hunk that starts at a line, counting from 0, as changes of single words. */
function changesOf(files: Files, file: string, line: number, body: string): Change[] {
  const side = (sign: string): string =>
    body
      .split(/(?<=\n)/)
      .flatMap((text) => (text[0] === sign ? text.slice(1) : []))
      .join("");
  const bytes = files.get(file);
  const lines = `${bytes ? sourceOf(bytes) : ""}\n`.split(/(?<=\n)/);
  if (!bytes || !lines.slice(line).join("").startsWith(side("-")))
    throw new UsageError(`A mend does not fit ${file}, which has changed since it was graded.`);
  const changes: Change[] = [];
  let at = lines.slice(0, line).join("").length;
  for (const { value, added, removed } of diffWordsWithSpace(side("-"), side("+"))) {
    const last = changes.at(-1);
    if (added && last?.to === at) last.text += value;
    else if (added) changes.push({ from: at, to: at, text: value });
    else if (removed) changes.push({ from: at, to: at + value.length, text: "" });
    if (!added) at += value.length;
  }
  return changes;
}

function changed(bytes: Uint8Array, changes: readonly Change[] = []): Uint8Array {
  if (changes.length === 0) return bytes;
  const text = changes
    .toSorted((a, b) => b.from - a.from || b.to - a.to)
    .reduce((all, { from, to, text }) => all.slice(0, from) + text + all.slice(to), `${sourceOf(bytes)}\n`);
  return toBytes(text.slice(0, -1).replaceAll("\n", /\r\n?|\n/.exec(toText(bytes))?.[0] ?? "\n"));
}
