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
  put("value", 0.7, node, "0", "1", `${value + 2}`, `${value - 2}`);
  put("value", node.parent?.name === "UnaryExpression" ? 0 : 1.2, node, `-${text(node)}`);
  put("value", 0.25, node, ...words.numbers, "10");
  // A size that is written out, where it should follow the one that was given.
  const names = [...words.fieldsOf(node, source), ...words.constants, ...words.localsOf(node)];
  const numbers = names.filter((name) => !words.isNoNumber(name));
  put("value", value > 2 ? 1.3 : 0.2, node, ...numbers);
  if (value > 2) put("value", 0.5, node, ...numbers.map((name) => `${name} - 1`));
  // `+ 1` for `+ i`.
  if (value === 1 || value === 0) put("value", 1.4, node, ...countersAt(node, text));
  if (value === 0 && node.prevSibling?.name === "AssignOp") put("value", 0.6, node, '""', "[]", "None");
};

export const guessConstant: Guesser = (node, { source, put, offer, words }) => {
  const isOneOfBoth = /^[[(](True, *False|False, *True)/.test(
    source.slice(node.parent?.from, node.parent?.to),
  );
  offer("value", isOneOfBoth ? 0.2 : 3, changeConstant(node, source));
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
  if (node.name === "SetExpression") put("type", 2, node, `[${inside}]`);
  if (items.length === 1) put("type", 1, node, inside, "[]");
  for (const [index, item] of items.entries()) {
    const next = items[index + 1];
    const place = next
      ? { from: item.from, to: next.from }
      : { from: items[index - 1]?.to ?? item.from, to: item.to };
    if (items.length > 2) put("value", 0.3, place, "");
    // In a table, one entry is missing or stands twice. What is due is then much like its neighbours.
    const alike = items.length > (node.name === "TupleExpression" ? 2 : 1) ? variantsOf(text(item)) : [];
    const absent = alike.filter((one) => !inside.includes(one));
    put("value", 1.2, gap(item.to), ...absent.map((one) => `, ${one}`));
    if (item.name === "Number")
      put("value", node.name === "TupleExpression" ? 0.2 : 1, gap(item.to), `, ${text(item)}`);
    if (items.some((other) => other !== item && text(other) === text(item)))
      put(
        "value",
        1.5,
        item,
        ...items.flatMap((one) => variantsOf(text(one))).filter((one) => !inside.includes(one)),
      );
  }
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

function variantsOf(item: string): string[] {
  if (/^\d+$/.test(item)) return [`${Number(item) + 1}`, `${Number(item) - 1}`];
  if (/^(True|False)$/.test(item)) return ["True", "False"];
  const [, a, b] = /^\((-?\d+), ?(-?\d+)\)$/.exec(item) ?? [];
  return a && b ? [`(${-Number(a) + 0}, ${-Number(b) + 0})`, `(${b}, ${a})`] : [];
}

/** Neighbours between commas change places: arguments, items, targets. */
export const guessOrder: Guesser = (node, { source, offer, put, text }) => {
  const [first, second] = [node.prevSibling, node.nextSibling];
  if (
    !first?.type.is("Expression") ||
    !second?.type.is("Expression") ||
    (second.nextSibling?.name === "AssignOp" && node.parent?.name === "ArgList")
  )
    return;
  if (node.parent?.name === "ParamList" || node.parent?.name === "ImportStatement") return;
  offer("order", 2.5, [swap(first, second, source)]);
  const third = second.nextSibling?.name === "," ? second.nextSibling.nextSibling : null;
  if (third?.type.is("Expression")) offer("order", 0.5, [swap(first, third, source)]);
  if (node.parent?.name === "Subscript") put("type", 15, { from: first.to, to: second.from }, "][");
  if (node.parent?.name === "ReturnStatement")
    put("type", 0.4, { from: first.from, to: second.to }, text(first), text(second));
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
  if (object.getChild("Subscript")) put("type", 0.4, { from: object.to - 1, to: index.from + 1 }, ", ");
  if (!index.getChild("Slice") && roleOf(node) === "read") {
    const key = text(index).slice(1, -1);
    put("call", 0.25, index, `.get(${key})`, `.index(${key})`);
    put(
      "call",
      text(node.parent?.parent ?? node).startsWith(`${text(node)} =`) ? 2 : 0.1,
      index,
      `.get(${key}, 0)`,
    );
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
  // What is indexed like this elsewhere is likely to be here too.
  for (const index of ["[0]", "[1]"]) {
    const isSeen = scene.source.includes(`${/\w+$/.exec(own)?.[0]}${index}`);
    scene.put("type", isSeen ? 1.4 : scene.words.isNoNumber(own) ? 0.7 : 0.4, gap(node.to), index);
  }
  if (scene.words.isNoNumber(own) && node.parent?.name !== "MemberExpression")
    scene.put("type", 1.5, gap(node.to), ...countersAt(node, scene.text).map((name) => `[${name}]`));
  scene.put("type", 0.06, gap(node.to), "[-1]", ...scene.words.localsOf(node).map((name) => `[${name}]`));
};

export const guessBrackets: Guesser = (node, { text, put }) => {
  put("arithmetic", 0.9, node, text(node).slice(1, -1));
  put("type", 0.3, node, `[${text(node).slice(1, -1)}]`, `${text(node).slice(0, -1)},)`);
};

export const guessBranches: Guesser = (node, { source, offer }) => {
  const [first, , last] = itemsOf(node);
  if (first && last) offer("order", 2, [swap(first, last, source)]);
};
