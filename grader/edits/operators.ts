import type { SyntaxNode } from "@lezer/common";
import { childrenOf, textOf } from "../syntax/tree.ts";
import { type Edit, type Mutator, replace, table } from "./edit.ts";

const COMPARISONS = table(
  "<: <=, >=; <=: <, >; >: >=, <=; >=: >, <; ==: !=; !=: ==; in: not in; not in: in; is: is not; is not: is",
);
const OTHER_OPERATORS = table(
  "and: or; or: and; +: -; -: +; *: +; /: *, //; //: *, %; %: //; **: *; +=: -=, =; -=: +=, =; *=: +=, =",
);
const OPPOSITE_CALLS = table("min: max; max: min; any: all; all: any");

/** The three parts of an operation. */
export interface Binary {
  left: SyntaxNode;
  right: SyntaxNode;
  operator: Edit;
}

/** The three parts of `a < b`. An operator may be two words: `not in`. */
export function binaryParts(node: SyntaxNode, source: string): Binary | undefined {
  if (node.name !== "BinaryExpression") return undefined;
  const [left, ...words] = childrenOf(node);
  const right = words.pop();
  const [first, last] = [words[0], words.at(-1)];
  if (!left || !right || !first || !last) return undefined;
  const text = words.map((word) => textOf(word, source)).join(" ");
  return { left, right, operator: { from: first.from, to: last.to, text } };
}

/** `<` becomes `<=`, `+` becomes `-`, `and` becomes `or`, `+=` becomes `=`. */
export const changeOperator: Mutator = (node, source) => {
  const operator =
    node.name === "UpdateOp" ? replace(node, textOf(node, source)) : binaryParts(node, source)?.operator;
  if (!operator) return [];
  const others = COMPARISONS.get(operator.text) ?? OTHER_OPERATORS.get(operator.text) ?? [];
  return others.map((text) => ({ ...operator, text }));
};

/** `a and b` becomes `a` and `b`; `0 <= x < n` becomes `0 <= x` and `x < n`. */
export const dropPart: Mutator = (node, source) => {
  const parts = binaryParts(node, source);
  if (!parts) return [];
  const { left, right, operator } = parts;
  const keepLeft = { from: left.to, to: node.to, text: "" };
  const keepFrom = (start: SyntaxNode): Edit => ({ from: node.from, to: start.from, text: "" });
  const inner = binaryParts(left, source);
  if (operator.text === "and" || operator.text === "or") {
    // In `a and b and c` the inner node drops a and b, so that each mutant lacks one part only.
    return inner?.operator.text === operator.text
      ? [keepLeft]
      : [keepLeft, { ...keepFrom(right), from: startWithNot(node) }];
  }
  const isChain = inner && COMPARISONS.has(operator.text) && COMPARISONS.has(inner.operator.text);
  return isChain ? [keepLeft, keepFrom(inner.right)] : [];
};

/** The parser reads `not a and b` as `not (a and b)`, but the `not` belongs to `a`. */
function startWithNot(node: SyntaxNode): number {
  if (node.parent?.name === "BinaryExpression" && !node.prevSibling) return startWithNot(node.parent);
  return node.parent?.name === "UnaryExpression" ? node.parent.from : node.from;
}

/** `-y` becomes `y`, and `not a` becomes `a`. */
export const dropSign: Mutator = (node, source) => {
  const [sign, operand] = node.name === "UnaryExpression" ? childrenOf(node) : [];
  if (!sign || !operand || textOf(sign, source) === "+") return [];
  return [{ from: sign.from, to: operand.from, text: "" }];
};

/** `min` becomes `max`, and `any` becomes `all`. */
export const oppositeCall: Mutator = (node, source) => {
  const callee = node.name === "CallExpression" ? node.firstChild : null;
  return callee
    ? (OPPOSITE_CALLS.get(textOf(callee, source)) ?? []).map((text) => replace(callee, text))
    : [];
};
