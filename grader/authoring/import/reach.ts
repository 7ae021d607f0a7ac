import { isSetUp, type Part } from "../../syntax/parts.ts";
import { nodesNamed, textOf } from "../../syntax/tree.ts";
import type { PythonFile } from "./python-file.ts";

const WORDS = new Set(["VariableName", "PropertyName"]);

/** A test, and then its set-up, and the functions and constants in some files that they name, directly or not. */
export function reachOf(test: Part, files: readonly PythonFile[]): Part[] {
  const pieces = files
    .flatMap(({ parts }) => parts)
    .filter(({ kind, node }) => kind === "function" || node.name === "AssignStatement");
  const originals = new Map(
    files.flatMap(({ imports }) => imports).map(({ alias, dotted }) => [alias, dotted.replace(/.*\./, "")]),
  );
  const reached = new Set([test, ...pieces.filter(isSetUp)]);
  for (const { node, source } of reached) {
    const words = nodesNamed(node, WORDS).map((word) => textOf(word, source));
    const names = new Set(words.flatMap((word) => [word, originals.get(word) ?? word]));
    for (const piece of pieces) if (names.has(piece.name ?? "")) reached.add(piece);
  }
  return [...reached];
}
