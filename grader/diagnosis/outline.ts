// Where a submission's functions are, also in a file that has a syntax error.
import type { SyntaxNode } from "@lezer/common";
import { lineAt } from "../edits/edit.ts";
import { isFunctionOf } from "../engine/call-names.ts";
import type { Frame } from "../model/execution.ts";
import type { Submission } from "../model/submission.ts";
import { toText } from "../support/files.ts";
import { definedBy, isPlaceholder, isStub } from "../syntax/definitions.ts";
import { childrenOf, codeEnd, definitionsAround, nodesNamed, parsePython } from "../syntax/tree.ts";

/** A function, method or class of the student's. */
export interface Definition extends Frame {
  /** `Board.add_ship`, `Board.__init__`, `get_hits` or `Board`. */
  name: string;
  isClass: boolean;
  /** Its last line. */
  end: number;
  /** Its body is only a placeholder. */
  isStub: boolean;
}

const JAVASCRIPT =
  /^\s*(?:export\s+)?(?:default\s+)?(?:(class)\s+|(?:async\s+)?function\s+|const\s+(?=\w+\s*=\s*(?:\(.*=>|function))|(?!(?:if|for|while|switch|catch)\b)(?=\w+\s*\(.*\{\s*$))(\w+)/;

/** The definitions and the lines of one submission. */
export class Outline {
  readonly definitions: Definition[] = [];
  readonly #lines = new Map<string, string[]>();
  readonly #byCall = new Map<string, Definition[]>();
  /** No file holds anything but comments. */
  readonly isBlank: boolean;

  constructor({ files, language }: Submission) {
    let isBlank = true;
    for (const [file, bytes] of files) {
      if (!/\.(py|[cm]?[jt]s)$/.test(file)) continue;
      const text = toText(bytes).replaceAll(/\r\n?/g, "\n");
      this.#lines.set(file, text.split("\n"));
      const root = language === "python" ? parsePython(text).topNode : undefined;
      isBlank &&= root ? childrenOf(root).every((node) => isPlaceholder(node, text)) : text.trim() === "";
      this.definitions.push(
        ...(root ? pythonDefinitions(file, root, text) : javaScriptDefinitions(file, text)),
      );
    }
    this.isBlank = isBlank;
  }

  /** The text of a line, without its indentation. */
  textAt({ file, line }: Frame): string {
    return this.#lines.get(file)?.[line - 1]?.trim() ?? "";
  }

  /** Whether this is a line of one of the student's files. */
  has({ file, line }: Frame): boolean {
    return line <= (this.#lines.get(file)?.length ?? 0);
  }

  /** The innermost definition that holds a line. */
  around({ file, line }: Frame): Definition | undefined {
    return this.definitions.findLast((one) => one.file === file && one.line <= line && line <= one.end);
  }

  /** What a call such as `Board.print` or `Board` runs. Of two with one name, the later counts. */
  find(call: string | undefined, file?: string): Definition | undefined {
    if (call === undefined) return undefined;
    const found = this.#byCall.get(call) ?? this.definitions.filter((one) => isDefinitionOf(call, one));
    this.#byCall.set(call, found);
    const functions = found.filter(({ isClass }) => !isClass);
    return functions.findLast((one) => one.file === file) ?? functions.at(-1) ?? found.at(-1);
  }

  /** Whether a line lies in the function that a call runs. */
  isIn(call: string | undefined, { file, line }: Frame): boolean {
    const home = this.find(call, file);
    return home?.file === file && !home.isClass && home.line <= line && line <= home.end;
  }

  /** The lines of a definition, below its first. */
  bodyOf({ file, line, end }: Definition): Frame[] {
    return Array.from({ length: end - line }, (_, index) => ({ file, line: line + index + 1 }));
  }

  /** A line, and those indented under it. */
  blockOf({ file, line }: Frame): Frame[] {
    const indents = (this.#lines.get(file) ?? []).slice(line - 1).map((text) => text.search(/\S/));
    const end = indents.findIndex((indent, index) => index > 0 && indent >= 0 && indent <= (indents[0] ?? 0));
    return indents.slice(0, end < 0 ? undefined : end).map((_, index) => ({ file, line: line + index }));
  }

  /** Whether any line passes a test. */
  someLine(test: (text: string) => boolean): boolean {
    return [...this.#lines.values()].some((lines) => lines.some(test));
  }

  /** Whether a call makes an object, as `Board` does. */
  isClass(call: string | undefined): boolean {
    return this.definitions.some(({ name, isClass }) => isClass && name === call);
  }

  /** A function's name as its `def` has it. */
  nameOf(call: string): string {
    return this.isClass(call) ? `${call}.__init__` : call;
  }

  /** Whether the function that a call runs calls a method. */
  callsMethod(call: string | undefined, method: string | undefined): boolean {
    const home = this.find(call);
    const text = `.${method?.split(".").at(-1)}(`;
    return home !== undefined && this.bodyOf(home).some((frame) => this.textAt(frame).includes(text));
  }
}

function isDefinitionOf(call: string, { name, isClass }: Definition): boolean {
  if (isClass) return name === call;
  const [wanted, own] = [call.split("."), name.split(".")];
  const isSamePlace = wanted.length === 1 && own.length === 1 ? true : wanted[0] === own[0];
  return isSamePlace && isFunctionOf(call, name);
}

const DEFINITIONS = new Set(["FunctionDefinition", "ClassDefinition"]);

function pythonDefinitions(file: string, root: SyntaxNode, text: string): Definition[] {
  return nodesNamed(root, DEFINITIONS).map((node) => {
    const name = definitionsAround(node)
      .map((outer) => definedBy(outer, text)?.name)
      .join(".");
    const isClass = node.name === "ClassDefinition";
    const [line, end] = [
      lineAt(text, node.from),
      lineAt(text, text.slice(0, codeEnd(node)).trimEnd().length),
    ];
    return { name, file, line, end, isClass, isStub: !isClass && isStub(node, text) };
  });
}

/** By indentation alone. */
function javaScriptDefinitions(file: string, source: string): Definition[] {
  const found: Definition[] = [];
  const open: { indent: number; definition: Definition }[] = [];
  for (const [index, text] of source.split("\n").entries()) {
    const indent = text.search(/\S/);
    if (indent < 0) continue;
    // A closing bracket stands as far left as the line that opened it.
    const closes = /^\s*[)\]}]/.test(text) ? 1 : 0;
    while ((open.at(-1)?.indent ?? -1) >= indent + closes) open.pop();
    for (const { definition } of open) definition.end = index + 1;
    const [, isClass, own] = JAVASCRIPT.exec(text.slice(0, 300)) ?? [];
    if (!own) continue;
    const name = [open.at(-1)?.definition.name ?? [], own].flat().join(".");
    const definition = { name, file, line: index + 1, end: index + 1, isClass: !!isClass, isStub: false };
    found.push(definition);
    open.push({ indent, definition });
  }
  return found;
}
