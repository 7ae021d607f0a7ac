import type { SyntaxNode } from "@lezer/common";
import { type Imported, importsIn } from "../../syntax/imports.ts";
import { nodesNamed, parsePython, textOf } from "../../syntax/tree.ts";

/** A Python file of the course, by its path there. */
export interface PythonSource {
  path: string;
  text: string;
}

/** The same, with what the import asks of it again and again. */
export interface PythonFile extends PythonSource {
  root: SyntaxNode;
  imports: Imported[];
  /** Its short strings, which may name a file or a module, with `*` for the fields of an f-string. */
  strings: string[];
}

const STRINGS = new Set(["String", "FormatString"]);

export function pythonFile({ path, text }: PythonSource): PythonFile {
  const root = parsePython(text).topNode;
  const strings = nodesNamed(root, STRINGS)
    .map((node) => textOf(node, text).replace(/^\w*["']+|["']+$/g, ""))
    .map((string) => string.replaceAll(/\{[^{}]*\}|%\d*[sd]/g, "*"))
    .filter((string) => /^[^\n]{1,200}$/.test(string));
  return { path, text, root, imports: importsIn(root, text), strings: [...new Set(strings)] };
}
