// Slips in comparisons, conditions and arithmetic.
import type { SyntaxNode } from "@lezer/common";
import { childrenOf } from "../../syntax/tree.ts";
import { table } from "../edit.ts";
import { binaryParts, changeOperator, dropPart, dropSign } from "../operators.ts";
import { swap } from "../swaps.ts";
import { calleeOf, type Guesser, gap, itemsOf, type Scene, tight } from "./guess.ts";

const COMPARISON = /^([<>]=?|[=!]=|(not )?in|is( not)?)$/;

/** Beyond the neighbours and opposites that `changeOperator` offers. */
const FARTHER = table(`<: >, ==, !=; <=: >=, ==, !=; >: <, ==, !=; >=: <=, ==, !=; ==: <=, >=, <, >, in, is;
  !=: <, >, <=, >=, not in; is: ==; is not: !=; in: ==; not in: !=; +: *; -: *, //, %; *: **, -, //, /; /: %; //: /, -;
  %: /, *; ^: **; &: and; |: or; /=: //=; +=: *=`);

export const guessOperator: Guesser = (node, scene) => {
  const { source, put, offer } = scene;
  const parts = binaryParts(node, source);
  if (!parts) return;
  const { left, right, operator } = parts;
  const sign = operator.text;
  const kind = COMPARISON.test(sign) ? "comparison" : /^(and|or)$/.test(sign) ? "condition" : "arithmetic";
  const [likeliest, ...others] = changeOperator(node, source);
  // Text and lists are only added and repeated.
  const isSequence = [left, right].some((side) => /["']|^\[|^str\(/.test(scene.text(side)));
  if (kind !== "arithmetic" || !isSequence) {
    offer(kind, 3, likeliest ? [likeliest] : []);
    offer(kind, 2, others);
    put(kind, 1.1, operator, ...(FARTHER.get(sign) ?? []));
  }
  offer("condition", 0.6, dropPart(node, source));
  // An empty tuple is not equal to an empty list.
  if (/^[=!]=$/.test(sign) && /^(\(\)|\[\]|None|""|'')$/.test(scene.text(right)))
    put(kind, 2, node, `len(${scene.text(left)}) ${sign} 0`);
  if (kind === "condition") return guessShorthand(left, right, scene);
  if (!/^([=!]=|\*|is)/.test(sign) && !(sign === "+" && right.name === "Number"))
    offer("order", 0.9, [swap(left, right, source)]);
  if (kind === "comparison") return guessBounds(node, left, right, sign, scene);

  put("arithmetic", right.name === "Number" ? 3 : 0.7, { from: left.to, to: node.to }, "");
  put("arithmetic", left.name === "Number" ? 2 : 0.6, { from: node.from, to: right.from }, "");
  if (!node.parent?.getChild("ArithOp") || node.parent.name !== "BinaryExpression")
    guessGrouping(node, scene);
};

/** The brackets that a sum such as `2 * size + 1` may lack, and terms that stand in the wrong order. */
function guessGrouping(node: SyntaxNode, { source, text, put }: Scene): void {
  const termsOf = (part: SyntaxNode): SyntaxNode[] => {
    const parts = part.getChild("ArithOp") ? binaryParts(part, source) : undefined;
    return parts ? [...termsOf(parts.left), ...termsOf(parts.right)] : [part];
  };
  const terms = termsOf(node);
  for (const [index, first] of terms.entries()) {
    for (const [beyond, last] of terms.slice(index + 1, index + 4).entries()) {
      const place = { from: first.from, to: last.to };
      const [before, after] = [
        source.slice(terms[index - 1]?.to ?? first.from, first.from),
        source.slice(last.to, terms[index + beyond + 2]?.from ?? last.to),
      ];
      const isLoose = /[-+]/.test(text(place))
        ? /[-*/%]/.test(before) || /[*/%]/.test(after)
        : /[*/%]/.test(before);
      if (isLoose) put("arithmetic", /["']/.test(text(place)) ? 0.7 : 2.2, place, `(${text(place)})`);
    }
  }
}

/** `x == 1 or 2` and `x and y < size`, as one would say them. */
function guessShorthand(left: SyntaxNode, right: SyntaxNode, { source, text, put }: Scene): void {
  const comparison = (node: SyntaxNode): ReturnType<typeof binaryParts> => {
    const parts = binaryParts(node, source);
    if (parts && /^(and|or)$/.test(parts.operator.text)) return comparison(parts.right);
    return parts && COMPARISON.test(parts.operator.text) ? parts : undefined;
  };
  const [first, second] = [comparison(left), comparison(right)];
  if (first && !second && !/Call|Unary/.test(right.name))
    put("condition", 6, gap(right.from), `${text(first.left)} ${first.operator.text} `);
  if (second && !first && !/Call|Unary/.test(left.name))
    put("condition", 6, gap(left.to), ` ${second.operator.text} ${text(second.right)}`);
}

const MOST_LIMITS = 8;

/** A range that is checked at one end only. */
function guessBounds(
  node: SyntaxNode,
  left: SyntaxNode,
  right: SyntaxNode,
  sign: string,
  scene: Scene,
): void {
  const { text, put, words } = scene;
  if (!/[<>]/.test(sign) || left.getChild("CompareOp") || node.nextSibling?.name === "CompareOp") return;
  const isFlipped = left.name === "Number";
  const value = text(isFlipped ? right : left);
  const isAtZero = /^(-?1|0)$/.test(text(isFlipped ? left : right));
  const isInside = sign.startsWith(isAtZero === isFlipped ? "<" : ">");
  const limits = [...words.limits].slice(0, MOST_LIMITS).concat(words.fieldsOf(node, scene.source));
  const ends = isAtZero
    ? limits.map((limit) => `${isInside ? "<" : ">="} ${limit}`)
    : [isInside ? ">= 0" : "< 0"];
  put("condition", 1, gap(node.to), ...ends.map((end) => ` ${isInside ? "and" : "or"} ${value} ${end}`));
}

export const guessSign: Guesser = (node, { source, offer }) =>
  offer(node.firstChild?.name === "not" ? "condition" : "arithmetic", 2.5, dropSign(node, source));

/** Whether a node is the whole of what an `if`, a `while` or an `assert` tests, or may be. */
function isCondition(node: SyntaxNode): boolean {
  const before = node.prevSibling?.name ?? "";
  if (/^(if|elif|while|assert)$/.test(before)) return true;
  return before === "return" && /^(Binary|Unary|Call)Expression$|VariableName/.test(node.name);
}

/** For any expression that is read. */
export const guessCondition: Guesser = (node, scene) => {
  const { text, put, source } = scene;
  const isPart =
    node.parent?.name === "BinaryExpression" &&
    /^(and|or)$/.test(binaryParts(node.parent, source)?.operator.text ?? "");
  if (isPart && !node.getChild("CompareOp")) put("condition", 1.5, gap(node.from), "not ");
  if (!isCondition(node)) return;
  const own = text(node);
  if (node.name !== "UnaryExpression")
    put("condition", 2, node, `not ${/ (and|or) /.test(own) ? `(${own})` : own}`);
};

/** For any expression that is read: it is off by one, or lacks a sign or a term. */
export const guessAmount: Guesser = (node, scene) => {
  const { text, put, source, words } = scene;
  const holder = node.parent;
  const isNumeric = /^(VariableName|(Member|Call|Binary|Parenthesized)Expression)$/.test(node.name);
  if (!holder || !isNumeric || (node.name === "BinaryExpression" && !node.getChild("ArithOp"))) return;
  if (
    holder.name === "MemberExpression" ||
    holder.name === "CallExpression" ||
    holder.name === "ExpressionStatement"
  )
    return;
  const sign = binaryParts(holder, source)?.operator.text ?? "";
  if (
    /^(and|or|not in|in|is|is not)$/.test(sign) ||
    /^(if|elif|while|assert|in|not)$/.test(node.prevSibling?.name ?? "")
  )
    return;
  const callee = holder.name === "ArgList" ? calleeOf(holder.parent, scene) : undefined;
  if (
    /^(len|join|enumerate|choice|reversed|sorted|zip|any|all)$/.test(callee ?? "") ||
    /^(range|set|list|sorted)\(/.test(text(node)) ||
    words.isNoNumber(text(node))
  )
    return;
  const isBound = /^(range|randint|randrange|[lr]just)$/.test(callee ?? "");
  const isSum = /^[-+]$/.test(binaryParts(node, source)?.operator.text ?? "") && !/^[-+]$/.test(sign);
  const odds = isBound
    ? 2.8
    : isSum || /[<>=*]/.test(sign) || /Subscript|Slice/.test(holder.name)
      ? 1.2
      : sign
        ? 0.4
        : 0.6;
  const inContext = (sum: string): string =>
    /^(\*|\/|%|-)/.test(sign) || holder.name === "UnaryExpression" ? `(${sum})` : sum;
  put("arithmetic", odds, node, inContext(`${text(node)} - 1`), inContext(`${text(node)} + 1`));
  // The last index is one less than the size.
  if (!sign && /size$|^len\(/i.test(text(node))) put("arithmetic", 1.6, node, inContext(`${text(node)} - 1`));
  put(
    "arithmetic",
    holder.name === "TupleExpression" || /Assign|Return/.test(holder.name) ? 1 : 0.25,
    node,
    `-${tight(node, scene)}`,
  );
  if (sign && !/[<>=]/.test(sign)) return;
  const [{ read } = words] = words.scopesOf(node);
  // A variable that is never read is most likely the one that was left out.
  for (const name of words.localsOf(node).filter((one) => one !== "_" && !words.isNoNumber(one)))
    put("arithmetic", read.has(name) ? odds / 12 : 1, gap(node.to), ` + ${name}`, ` - ${name}`);
};

/** For a pair, such as `(y, -x)`: the sign stands on the wrong one. */
export const guessPair: Guesser = (node, { text, put }) => {
  const [first, second, third] = node.name === "AssignStatement" ? itemsOf(node).slice(-2) : itemsOf(node);
  if (
    !first ||
    !second ||
    third ||
    !childrenOf(node).some(({ name, from }) => name === "," && from >= first.to)
  )
    return;
  const negated = (item: SyntaxNode): string =>
    text(item).startsWith("-") ? text(item).slice(1) : `-${text(item)}`;
  const hasSign = text(first).startsWith("-") || text(second).startsWith("-");
  const place = { from: first.from, to: second.to };
  if (hasSign) put("arithmetic", 2.6, place, `${negated(first)}, ${negated(second)}`);
};
