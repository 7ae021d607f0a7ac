import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { toText } from "../support/files.ts";
import { nodesNamed } from "../support/python-syntax.ts";

/** A Python file with its syntax tree. The parser recovers from errors, so there always is one. */
export class PythonFile {
  readonly path: string;
  readonly root: SyntaxNode;
  readonly #source: string;

  constructor(path: string, bytes: Uint8Array) {
    this.path = path;
    this.#source = `${toText(bytes).replaceAll(/\r\n?/g, "\n")}\n`;
    this.root = parser.parse(this.#source).topNode;
  }

  textOf(node: SyntaxNode): string {
    return this.#source.slice(node.from, node.to);
  }

  /** The offset of the start of the line on which the parser first stumbled. */
  soundLength(): number {
    const [error] = nodesNamed(this.root, new Set(["⚠"]));
    return error ? this.#source.lastIndexOf("\n", error.from - 1) + 1 : this.#source.length;
  }

  /** The number and the text of the line on which a node starts. */
  lineOf({ from }: SyntaxNode): { line: number; source: string } {
    const before = this.#source.slice(0, from).split("\n");
    const source = `${before.at(-1)}${this.#source.slice(from, this.#source.indexOf("\n", from))}`;
    return { line: before.length, source: source.trim() };
  }
}
