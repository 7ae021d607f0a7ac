// Slips in comparisons, conditions and arithmetic.
import type { SyntaxNode } from "@lezer/common";
import { childrenOf } from "../../syntax/tree.ts";
import { table } from "../edit.ts";
import { type Binary, binaryParts, changeOperator, dropPart, dropSign } from "../operators.ts";
import { swap, twinOf } from "../swaps.ts";
import { namesIn } from "./definitions.ts";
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
  if (kind === "arithmetic" && isSequence && /^[+*]$/.test(sign)) return guessJoining(node, parts, scene);
  offer(kind, sign === "/" ? 1 : 3, likeliest ? [likeliest] : []);
  offer(kind, sign === "/" ? 12 : 2, others);
  if (right.name !== "None")
    put(kind, /^(is|\^|&|\|)/.test(sign) ? 4 : 1.1, operator, ...(FARTHER.get(sign) ?? []));
  offer("condition", 0.6, dropPart(node, source));
  // An empty tuple is not equal to an empty list.
  if (/^[=!]=$/.test(sign) && /^(\(\)|\[\]|None|""|'')$/.test(scene.text(right)))
    put(kind, 2, node, `len(${scene.text(left)}) ${sign} 0`);
  if (kind === "condition") return guessShorthand(left, right, sign, scene);
  if (!/^([=!]=|\*|is)/.test(sign) && !(sign === "+" && right.name === "Number"))
    offer("order", 0.9, [swap(left, right, source)]);
  if (kind === "comparison") return guessBounds(node, left, right, sign, scene);

  put("arithmetic", right.name === "Number" ? 3 : 0.7, { from: left.to, to: node.to }, "");
  put("arithmetic", left.name === "Number" ? 2 : 0.6, { from: node.from, to: right.from }, "");
  if (!node.parent?.getChild("ArithOp") || node.parent.name !== "BinaryExpression")
    guessGrouping(node, scene);
  // `(0 -1)` lacks a comma.
  if (/^ -\S/.test(source.slice(left.to, right.to)) && node.parent?.firstChild?.name !== "if")
    put("syntax", 8, gap(left.to), ",");
};

/** For `+` and `*` on text or on a list. */
function guessJoining(node: SyntaxNode, { left, right, operator }: Binary, scene: Scene): void {
  const { source, text, put, offer } = scene;
  const isSum = operator.text === "+";
  put("arithmetic", isSum ? 0.5 : 1, operator, isSum ? "*" : "+");
  put("arithmetic", right.name === "Number" ? 3 : 0.7, { from: left.to, to: node.to }, "");
  put("arithmetic", left.name === "Number" ? 2 : 0.6, { from: node.from, to: right.from }, "");
  if (isSum) offer("order", 0.9, [swap(left, right, source)]);
  if (isSum && node.parent?.name === "ArgList") put("text", 1.2, { from: left.to, to: right.from }, ", ");
  if (!isSum && left.name === "String")
    put("type", scene.source[left.from - 2] === "=" ? 1.5 : 0.2, left, `[${text(left)}]`);
  if (!node.parent?.getChild("ArithOp") || node.parent.name !== "BinaryExpression")
    guessGrouping(node, scene);
}

/** The brackets that a sum such as `2 * size + 1` may lack, and terms that stand in the wrong order. */
function guessGrouping(node: SyntaxNode, { source, text, put, offer }: Scene): void {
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
      if (terms.length > 2 && beyond < 2) offer("order", 0.4, [swap(first, last, source)]);
    }
  }
}

/** `x == 1 or 2` and `x and y < size`, as one would say them. */
function guessShorthand(
  left: SyntaxNode,
  right: SyntaxNode,
  sign: string,
  { source, text, put }: Scene,
): void {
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
  if (binaryParts(left, source)?.operator.text === "and" && sign === "or") {
    const from = binaryParts(left, source)?.right.from ?? left.from;
    put("condition", 1.5, { from, to: right.to }, `(${text({ from, to: right.to })})`);
  }
  const inner = binaryParts(right, source);
  if (inner?.operator.text === "and" && sign === "or")
    put(
      "condition",
      1.5,
      { from: left.from, to: inner.left.to },
      `(${text({ from: left.from, to: inner.left.to })})`,
    );
}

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
  const limits = [...words.limits, ...words.constants, ...words.fieldsOf(node, scene.source)];
  const add = (odds: number, ...clauses: string[]): void => put("condition", odds, gap(node.to), ...clauses);
  const isAtZero = /^(-?1|0)$/.test(text(isFlipped ? left : right));
  const isInside = sign.startsWith(isAtZero === isFlipped ? "<" : ">");
  if (!isAtZero) {
    add(
      1.3,
      ...(isInside ? [">= 0", "> 0"] : ["< 0", "< 1"]).map(
        (end) => ` ${isInside ? "and" : "or"} ${value} ${end}`,
      ),
    );
    return;
  }
  add(0.9, ...limits.map((limit) => (isInside ? ` and ${value} < ${limit}` : ` or ${value} >= ${limit}`)));
  const inclusive = [...limits, ...words.numbers, "3"];
  add(0.3, ...inclusive.map((limit) => (isInside ? ` and ${value} <= ${limit}` : ` or ${value} > ${limit}`)));
}

export const guessSign: Guesser = (node, { source, offer, put, text }) => {
  const isNot = node.firstChild?.name === "not";
  offer(isNot ? "condition" : "arithmetic", 2.5, dropSign(node, source));
  const operand = node.lastChild;
  if (isNot && operand?.name === "BinaryExpression") put("condition", 2, operand, `(${text(operand)})`);
  if (text(node).startsWith("~")) put("condition", 20, { from: node.from, to: node.from + 1 }, "not ");
};

/** Whether a node is the whole of what an `if`, a `while` or an `assert` tests, or may be. */
function isCondition(node: SyntaxNode): boolean {
  const before = node.prevSibling?.name ?? "";
  if (/^(if|elif|while|assert)$/.test(before)) return true;
  return before === "return" && /^(Binary|Unary|Call)Expression$|VariableName/.test(node.name);
}

/** For any expression that is read. */
export const guessCondition: Guesser = (node, scene) => {
  const { text, put, words, source } = scene;
  const isPart =
    node.parent?.name === "BinaryExpression" &&
    /^(and|or)$/.test(binaryParts(node.parent, source)?.operator.text ?? "");
  if (isPart && !node.getChild("CompareOp")) put("condition", 1.5, gap(node.from), "not ");
  if (!isCondition(node)) return;
  const own = text(node);
  if (node.name !== "UnaryExpression")
    put("condition", 2, node, `not ${/ (and|or) /.test(own) ? `(${own})` : own}`);
  if (node.name !== "BinaryExpression")
    put("condition", 0.4, gap(node.to), " is None", " is not None", " == 0", " > 0");
  if (node.prevSibling?.name === "return" && !/[<>=]|\b(in|and|or|not)\b/.test(own)) return;

  // A clause is missing: the same for the other axis, or one that the student wrote elsewhere.
  const known = new Set([...words.localsOf(node), ...words.top.bound]);
  const mirrored = own
    .replaceAll(/\w+/g, (name) => (known.has(twinOf(name)) ? twinOf(name) : name))
    .replaceAll("[0]", "[1]");
  const joined = (clauses: readonly string[]): string[] =>
    clauses.flatMap((one) => [` and ${one}`, ` or ${one}`]);
  if (mirrored !== own) put("condition", 1.2, gap(node.to), ...joined([mirrored]));
  const borrowed = [...words.comparisons].filter(
    (one) => !own.includes(one) && namesIn(one).every((name) => known.has(name)),
  );
  put("condition", 0.15, gap(node.to), ...joined(borrowed));
  const locals = words.localsOf(node).filter((name) => name !== "self");
  const unused = locals.filter((name) => !words.scopesOf(node)[0]?.read.has(name));
  for (const name of unused)
    put(
      "condition",
      1,
      gap(node.to),
      ...locals.flatMap((item) => [` and ${item} not in ${name}`, ` and ${item} in ${name}`]),
    );
};

/** For any expression that is read: it is off by one, or lacks a sign, a factor or a term. */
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
  // The last index is one less than the size.
  const isSize = /(size|len|length|width|height|count)(\(.*\))?$/i.test(text(node)) && !sign;
  put("arithmetic", isSize ? Math.max(odds, 1.6) : odds, node, inContext(`${text(node)} - 1`));
  put("arithmetic", odds, node, inContext(`${text(node)} + 1`));
  put(
    "arithmetic",
    holder.name === "TupleExpression" || /Assign|Return/.test(holder.name) ? 1 : 0.25,
    node,
    `-${tight(node, scene)}`,
  );
  put("arithmetic", odds / 5, node, `2 * ${tight(node, scene)}`, inContext(`${text(node)} + 2`));
  put(
    "arithmetic",
    0.12,
    node,
    ...["% 10", "// 10", "// 2", "% 2"].map((end) => `${tight(node, scene)} ${end}`),
  );
  if (sign && !/[<>=]/.test(sign)) return;
  const [{ read } = words] = words.scopesOf(node);
  for (const name of words.localsOf(node)) {
    // A variable that is never read is most likely the one that was left out.
    const chance = read.has(name) ? odds / 12 : 1;
    if (words.isNoNumber(name)) continue;
    if (name !== "self" && name !== "_") put("arithmetic", chance, gap(node.to), ` + ${name}`, ` - ${name}`);
    if (!read.has(name) && name !== "self") put("arithmetic", 0.4, node, `${tight(node, scene)} * ${name}`);
  }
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
  put("arithmetic", hasSign ? 2.6 : 0.4, place, `${negated(first)}, ${negated(second)}`);
  if (hasSign) put("order", 1.5, place, `${negated(second)}, ${negated(first)}`);
};
