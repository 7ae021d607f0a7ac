// The one reader of Python source on this side. Only bans are left to Python's own parser.
import type { SyntaxNode, Tree } from "@lezer/common";
import { parser } from "@lezer/python";

/** The tree of any text. What is not Python becomes error nodes, and the rest is still read. */
export const parsePython = (source: string): Tree => parser.parse(source);

/** Each node with one of the given names, in source order. */
export function nodesNamed(root: SyntaxNode, names: ReadonlySet<string>): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  root.cursor().iterate((node) => {
    if (names.has(node.name)) found.push(node.node);
  });
  return found;
}

/** A node's children, punctuation included and comments left out. */
export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name !== "Comment") children.push(child);
  }
  return children;
}

/** The text of a node. */
export const textOf = (node: SyntaxNode, source: string): string => source.slice(node.from, node.to);

/** The functions and classes around a node, outermost first. */
export function definitionsAround(node: SyntaxNode): SyntaxNode[] {
  const around = node.parent ? definitionsAround(node.parent) : [];
  return node.name === "FunctionDefinition" || node.name === "ClassDefinition" ? [...around, node] : around;
}

/** Where a node's code ends. The parser counts the comments and blank lines after a block as part of it. */
export function codeEnd(node: SyntaxNode): number {
  let last = node.lastChild;
  while (last && (last.name === "Comment" || last.from === last.to)) last = last.prevSibling;
  return last && (node.name === "Body" || /Body|Definition|Statement/.test(last.name))
    ? codeEnd(last)
    : node.to;
}
