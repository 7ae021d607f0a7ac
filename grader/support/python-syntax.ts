// Ways to walk the syntax tree that @lezer/python makes.
import type { SyntaxNode } from "@lezer/common";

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
