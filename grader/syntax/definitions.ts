import type { SyntaxNode } from "@lezer/common";
import { childrenOf, textOf } from "./tree.ts";

/** A `def` or a `class`. */
export interface Defined {
  name: string;
  isClass: boolean;
  /** Without its decorators. */
  node: SyntaxNode;
}

/** The function or class that a statement defines, if any. */
export function definedBy(statement: SyntaxNode, source: string): Defined | undefined {
  const node = statement.name === "DecoratedStatement" ? statement.lastChild : statement;
  const isClass = node?.name === "ClassDefinition";
  const name = (isClass || node?.name === "FunctionDefinition") && node.getChild("VariableName");
  return name ? { name: textOf(name, source), isClass, node } : undefined;
}

/** The functions and classes that stand directly in a file, or in a function or class. */
export function definitionsIn(parent: SyntaxNode, source: string): Defined[] {
  return childrenOf(parent.getChild("Body") ?? parent).flatMap((child) => definedBy(child, source) ?? []);
}

/** Whether a statement only holds a place: `pass`, `...`, a docstring, or `raise NotImplementedError`. */
export function isPlaceholder(statement: SyntaxNode, source: string): boolean {
  const isText =
    statement.name === "ExpressionStatement" && /^(Continued)?String$/.test(statement.firstChild?.name ?? "");
  return isText || /^(pass|(return +)?\.\.\.)$|^raise +NotImplementedError\b/.test(textOf(statement, source));
}

/** Whether a function is still to be written. A starter may give it its asserts, and leave only the result open. */
export function isStub(definition: SyntaxNode, source: string): boolean {
  const body = definition.getChild("Body");
  if (!body) return false;
  const statements = childrenOf(body).filter(({ name, from, to }) => name !== ":" && from < to);
  const isLeftOpen = statements.some((statement) => /^return +\.\.\.$/.test(textOf(statement, source)));
  return statements.every(
    (statement) => isPlaceholder(statement, source) || (isLeftOpen && statement.name === "AssertStatement"),
  );
}
