import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { parsePython } from "./tree.ts";

/** A run of text within one line. `kind` is the first letter of keyword, number, string, comment or function, or else empty. */
export interface Token {
  text: string;
  kind: string;
}

const KINDS = tagHighlighter([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.number, tags.bool, tags.null], class: "n" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.comment, class: "c" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], class: "f" },
]);

/** The tokens on each line of some Python, which may be faulty. */
export function tokensByLine(source: string): Token[][] {
  const lines: Token[][] = [[]];
  highlightCode(
    source,
    parsePython(source),
    KINDS,
    (text, kind) => lines.at(-1)?.push({ text, kind }),
    () => lines.push([]),
  );
  return lines;
}
