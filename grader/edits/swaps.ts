import type { SyntaxNode } from "@lezer/common";
import { childrenOf, definitionsAround, textOf } from "../syntax/tree.ts";
import { type Edit, type Mutator, replace } from "./edit.ts";

/** Two nodes in each other's place. */
export function swap(first: SyntaxNode, second: SyntaxNode, source: string): Edit {
  const text = textOf(second, source) + source.slice(first.to, second.from) + textOf(first, source);
  return { from: first.from, to: second.to, text };
}

const PAIR_HOLDERS =
  /^(TupleExpression|AssignStatement|ReturnStatement|ForStatement|.*ComprehensionExpression)$/;

/** `(x, y)` becomes `(y, x)`, also without brackets, as in `x, y = position`. */
export const swapPair: Mutator = (node, source) => {
  if (node.name !== "," || !PAIR_HOLDERS.test(node.parent?.name ?? "")) return [];
  const [first, second] = [node.prevSibling, node.nextSibling];
  if (!first || !second || second.name === ")" || second.name === "Comment") return [];
  const isInLongerTuple = first.prevSibling?.name === "," || second.nextSibling?.name === ",";
  return isInLongerTuple ? [] : [swap(first, second, source)];
};

/** `grid[y][x]` becomes `grid[x][y]`. */
export const swapIndexes: Mutator = (node, source) => {
  const inner = node.name === "MemberExpression" ? node.firstChild : null;
  if (inner?.name !== "MemberExpression") return [];
  const [first, second] = [inner.getChild("Subscript"), node.getChild("Subscript")];
  return first && second ? [swap(first, second, source)] : [];
};

const AXES = ["x y", "dx dy", "x1 y1", "x2 y2", "row col"].map((pair) => pair.split(" "));

/** The name for the other axis: `start_y` for `start_x`. */
export const twinOf = (name: string): string => name.split("_").map(otherWord).join("_");

const otherWord = (word: string): string =>
  AXES.find((pair) => pair.includes(word))?.find((other) => other !== word) ?? word;

/** One use of `x` becomes `y` (or `start_x` becomes `start_y`), where the function has both. */
export const otherAxis: Mutator = (node, source) => {
  const scope = definitionsAround(node).at(-1);
  if (node.name !== "VariableName" || !scope || isBoundHere(node)) return [];
  const name = textOf(node, source);
  const twin = twinOf(name);
  const exists = twin !== name && textOf(scope, source).split(/\W+/).includes(twin);
  return exists ? [replace(node, twin)] : [];
};

/** Renaming a parameter or a target only makes a NameError, which proves nothing about the cases. */
function isBoundHere(name: SyntaxNode): boolean {
  const holder = name.parent?.name === "TupleExpression" ? name.parent.parent : name.parent;
  if (!holder) return false;
  if (holder.name === "ParamList" || holder.name === "FunctionDefinition") return true;
  const before = childrenOf(holder).findLast(
    ({ from, name: kind }) => from < name.from && /^(for|in)$/.test(kind),
  );
  const assigns = holder.name === "AssignStatement" ? holder.getChild("AssignOp") : null;
  return before?.name === "for" || (assigns !== null && name.from < assigns.from);
}
