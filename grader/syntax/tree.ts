// The one reader of Python source on this side. Only bans are left to Python's own parser.
import type { SyntaxNode, Tree } from "@lezer/common";
import { parser } from "@lezer/python";

/** The tree of any text. What is not Python becomes error nodes, and the rest is still read. */
export const parsePython = (source: string): Tree => parser.parse(inLezersGrammar(source));

const POINT_ALONE = /(?<![\p{XID_Continue}.])(\d[\d_]*)\.(?!\.?\d)/gu;
const UNBRACKETED = String.raw`[^()"'#]|"[^"\n]*"|'[^'\n]*'|#.*$`;
const balanced = (depth: number): string =>
  `(?:${UNBRACKETED}${depth > 0 ? `|\\(${balanced(depth - 1)}\\)` : ""})*`;
const WITH_IN_BRACKETS = new RegExp(String.raw`^([ \t]*(?:async +)?with *)\((${balanced(8)})\)`, "gm");

/** Lezer lacks `2.` and `2.e3`, and loses track of blocks after `with (`. What stands in for each keeps every offset. */
const inLezersGrammar = (source: string): string =>
  source
    .replaceAll(POINT_ALONE, (_, digits) => `${digits}0`)
    .replaceAll(WITH_IN_BRACKETS, (_, start, items) => `${start}[${items.replaceAll(/\bas\b/g, "or")}]`);

const strictParser = parser.configure({ strict: true });

/** The tree of code with no syntax error, as far as we can tell without Python, or else the offset of the first. */
export function parseStrictly(source: string): Tree | number {
  try {
    // To Lezer, `print` at the start of a line may be Python 2's keyword.
    return strictParser.parse(inLezersGrammar(source).replaceAll("print", "Print"));
  } catch (error) {
    if (error instanceof SyntaxError) return Number(/\d+/.exec(error.message));
    throw error;
  }
}

/** Whether code has no syntax error. */
export const isReadable = (source: string): boolean => typeof parseStrictly(source) !== "number";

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
