// Small helpers over @lezer/python's tree, shared by the kinds of mutation.
import type { SyntaxNode } from "@lezer/common";

/** New text for a stretch of a source file. */
export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** One kind of mutation: the edits that it offers at a node. Each edit makes one mutant. */
export type Mutator = (node: SyntaxNode, source: string) => Edit[];

/** The text of a node. */
export const textOf = (node: SyntaxNode, source: string): string => source.slice(node.from, node.to);

/** An edit that puts text in place of a node. */
export const replace = ({ from, to }: SyntaxNode, text: string): Edit => ({ from, to, text });

/** The functions and classes around a node, outermost first. */
export function definitionsAround(node: SyntaxNode): SyntaxNode[] {
  const around = node.parent ? definitionsAround(node.parent) : [];
  return node.name === "FunctionDefinition" || node.name === "ClassDefinition" ? [...around, node] : around;
}
