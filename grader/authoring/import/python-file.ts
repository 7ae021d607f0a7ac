import type { SyntaxNode } from "@lezer/common";
import { type Imported, importsIn } from "../../syntax/imports.ts";
import { type Part, partsOf } from "../../syntax/parts.ts";
import { nodesNamed, textOf } from "../../syntax/tree.ts";

/** A Python file of the course, by its path there. */
export interface PythonSource {
  path: string;
  text: string;
}

/** The same, with what the import asks of it again and again. */
export interface PythonFile extends PythonSource {
  root: SyntaxNode;
  parts: Part[];
  imports: Imported[];
  /** Its short strings, which may name a file or a module, with `*` for the fields of an f-string. */
  strings: string[];
}

export function pythonFile({ path, text }: PythonSource): PythonFile {
  const parts = partsOf(path, text);
  const root = (parts[0] as Part).node;
  const strings = nodesNamed(root, new Set(["String", "FormatString"]))
    .map((node) => textOf(node, text).replace(/^\w*["']+|["']+$/g, ""))
    .map((string) => string.replaceAll(/\{[^{}]*\}|%\d*[sd]/g, "*"))
    .filter((string) => /^[^\n]{1,200}$/.test(string));
  return { path, text, root, parts, imports: importsIn(root, text), strings: [...new Set(strings)] };
}

/** The names of the functions and classes at the top of a file. */
export const namesDefinedIn = ({ parts }: PythonFile): string[] =>
  parts.flatMap(({ kind, owner, name = "" }) => (kind !== "statement" && owner?.kind === "file" ? name : []));
