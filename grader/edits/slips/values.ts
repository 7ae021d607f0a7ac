// Slips in numbers, constants and collections.
import type { SyntaxNode } from "@lezer/common";
import { changeConstant } from "../constants.ts";
import { swap, swapIndexes } from "../swaps.ts";
import { type Guesser, gap, isCalled, itemsOf, type Scene } from "./guess.ts";
import { METHODS } from "./python-words.ts";
import { loopsAround, roleOf } from "./vocabulary.ts";

/** The variables that count the loops around a node. */
const countersAt = (node: SyntaxNode, text: Scene["text"]): string[] =>
  loopsAround(node).flatMap((loop) => /^for (\w+) in range/.exec(text(loop))?.[1] ?? []);

export const guessNumber: Guesser = (node, { source, text, put, offer, words }) => {
  const value = Number(text(node));
  offer("value", 2.2, changeConstant(node, source));
  if (node.parent?.name === "Subscript")
    return put("value", 0.6, node, "0", "1", "-1", ...words.localsOf(node));
  put("value", 0.7, node, "0", "1");
  put("value", node.parent?.name === "UnaryExpression" ? 0 : 1.2, node, `-${text(node)}`);
  // A size that is written out, where it should follow the one that was given.
  const names = [...words.fieldsOf(node, source), ...words.constants, ...words.localsOf(node)];
  const numbers = names.filter((name) => !words.isNoNumber(name));
  put("value", value > 2 ? 1.3 : 0.2, node, ...numbers);
  // `+ 1` for `+ i`.
  if (value === 1 || value === 0) put("value", 1.4, node, ...countersAt(node, text));
  if (value === 0 && node.prevSibling?.name === "AssignOp") put("value", 0.6, node, '""', "[]", "None");
};

export const guessConstant: Guesser = (node, { source, put, offer, words }) => {
  offer("value", 3, changeConstant(node, source));
  put("value", 1, node, ...(node.name === "None" ? ["True", "False", "0", "[]"] : ["None"]));
  put("value", 0.3, node, ...words.localsOf(node));
};

/** For a list, tuple, set or dict that is written out. */
export const guessCollection: Guesser = (node, scene) => {
  const { text, put, source } = scene;
  const items = itemsOf(node);
  if (items.length === 0) return put("type", 2, node, "[]", "{}", "set()", '""', "0");
  if (node.name === "DictionaryExpression" || roleOf(node) === "write") return;
  const inside = text(node).slice(1, -1);
  put("type", 2, node, node.name === "TupleExpression" ? `[${inside}]` : `(${inside})`);
  if (items.length === 1) put("type", 1, node, inside, "[]");
  // `[[0] * n] * n` is one row, n times over.
  const product = node.parent;
  const count = node.nextSibling?.nextSibling;
  if (
    items.length === 1 &&
    count &&
    product &&
    source[node.nextSibling?.from ?? 0] === "*" &&
    /^[[A-Z]/.test(inside)
  )
    put("type", 8, product, `[${inside} for _ in range(${text(count)})]`);
};

/** Neighbours between commas change places: arguments, items, targets. */
export const guessOrder: Guesser = (node, { source, offer, put }) => {
  const [first, second] = [node.prevSibling, node.nextSibling];
  if (
    !first?.type.is("Expression") ||
    !second?.type.is("Expression") ||
    (second.nextSibling?.name === "AssignOp" && node.parent?.name === "ArgList")
  )
    return;
  if (node.parent?.name === "ParamList" || node.parent?.name === "ImportStatement") return;
  offer("order", 2.5, [swap(first, second, source)]);
  if (node.parent?.name === "Subscript") put("type", 15, { from: first.to, to: second.from }, "][");
};

/** For `a[i]`. */
export const guessIndex: Guesser = (node, scene) => {
  const { source, text, put, offer } = scene;
  const [object, index] = [node.firstChild, node.getChild("Subscript")];
  if (!object || !index) return;
  offer("order", 2.6, swapIndexes(node, source));
  put("type", 0.8, index, "");
  put(
    "call",
    METHODS.has(/\.(\w+)$/.exec(text(object))?.[1] ?? "") ? 25 : 0.7,
    index,
    `(${text(index).slice(1, -1)})`,
  );
  if (!index.getChild("Slice") && roleOf(node) === "read") {
    const key = text(index).slice(1, -1);
    // An item is taken for its index.
    if (loopsAround(node).some((loop) => text(loop).startsWith(`for ${key} in ${text(object)}:`)))
      put("type", 8, node, key);
    if (text(node.parent?.parent ?? node).startsWith(`${text(node)} =`))
      put("call", 2, index, `.get(${key}, 0)`);
    put("type", 0.25, index, `[:${key}]`, `[${key}:]`);
  }
  const [, start, end] = /^\[([^:]*):([^:]*)\]$/.exec(text(index)) ?? [];
  if (start !== undefined) put("order", 1.5, index, `[${end}:${start}]`, `[${start || end || ":"}]`);
  if (text(index).endsWith(":]") || text(index).startsWith("[:"))
    put("value", 0.6, index, "[1:]", "[:-1]", "[:]", "[::-1]");
};

/** For any expression that is read: it lacks an index. */
export const guessPart: Guesser = (node, scene) => {
  if (
    !/^(VariableName|(Member|Call)Expression)$/.test(node.name) ||
    isCalled(node) ||
    scene.text(node) === "self"
  )
    return;
  if (node.parent?.name === "ExpressionStatement") return;
  const own = scene.text(node);
  // An index is taken for its item.
  for (const loop of node.parent?.name === "Subscript" ? [] : loopsAround(node)) {
    const [, counter, items] = /^for (\w+) in range *\(.*len\(([\w.]+)\)/.exec(scene.text(loop)) ?? [];
    if (counter === own) scene.put("type", 2, node, `${items}[${own}]`);
  }
  // What is indexed like this elsewhere is likely to be here too.
  for (const index of ["[0]", "[1]"]) {
    const isSeen = scene.source.includes(`${/\w+$/.exec(own)?.[0]}${index}`);
    scene.put("type", isSeen ? 1.4 : scene.words.isNoNumber(own) ? 0.7 : 0.4, gap(node.to), index);
  }
  if (scene.words.isNoNumber(own) && node.parent?.name !== "MemberExpression")
    scene.put("type", 1.5, gap(node.to), ...countersAt(node, scene.text).map((name) => `[${name}]`));
};

export const guessBrackets: Guesser = (node, { text, put }) => {
  put("arithmetic", 0.9, node, text(node).slice(1, -1));
  // Brackets alone make no tuple.
  if (!node.getChild("BinaryExpression")) put("type", 3, gap(node.to - 1), ",");
};
