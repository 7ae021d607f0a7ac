// Slips in calls: their brackets, their arguments, and conversions that are missing or too many.
import type { SyntaxNode } from "@lezer/common";
import { binaryParts } from "../operators.ts";
import { calleeOf, type Guesser, gap, isCalled, itemsOf, type Scene, tight } from "./guess.ts";
import { BUILT_INS, METHODS } from "./python-words.ts";

export const guessCall: Guesser = (node, scene) => {
  const { text, put, words } = scene;
  const [callee, list, name = ""] = [node.firstChild, node.getChild("ArgList"), calleeOf(node, scene)];
  if (!callee || !list) return;
  const args = itemsOf(list);
  const [first, second] = args;
  const inside = text(list).slice(1, -1);
  const object = callee.getChild("PropertyName") ? callee.firstChild : null;
  const member = object ? words.members.get(name) : undefined;
  const isData = object
    ? Boolean(member?.writes && !member.isMethod)
    : words.localsOf(node).includes(name) || words.constants.includes(name);
  if (first) put("call", isData ? 30 : 0.15, list, `[${inside}]`);
  else put("call", isData ? 30 : 0.3, list, "");

  // What changes a list in place gives None.
  if (object && node.parent?.name !== "ExpressionStatement") {
    if (name === "sort")
      put("call", 32, node, `sorted(${[text(object), inside].filter(Boolean).join(", ")})`);
    if (name === "reverse") put("call", 28, node, `${text(object)}[::-1]`);
    if (name === "append") put("call", 20, node, `${text(object)} + [${inside}]`);
  }
  if (name === "list" && first) put("type", 1.5, node, `[${inside}]`);
  // A set forgets the order.
  if (name === "set" && first && node.parent?.name === "ArgList") put("type", 1, callee, "dict.fromkeys");

  if (first && !second) put("call", BUILT_INS.has(name) ? 1 : 0.4, node, tight(first, scene));
  if (object && node.parent?.name !== "ExpressionStatement") put("call", 0.6, node, text(object));
  if (object && first && name === "join")
    put("order", 3, node, `${tight(first, scene)}.join(${text(object)})`);
  if (object && BUILT_INS.has(name) && !first && !member?.writes)
    put("call", 20, node, `${name}(${text(object)})`);
  if (
    !object &&
    first &&
    (METHODS.has(name) || words.members.get(name)?.isMethod) &&
    !BUILT_INS.has(name) &&
    !words.top.bound.has(name)
  )
    put("call", 25, node, `${tight(first, scene)}.${name}(${args.slice(1).map(text).join(", ")})`);

  if (second) put("call", /^(append|add)$/.test(name) ? 30 : 0.8, list, `((${inside}))`, `([${inside}])`);
  for (const [index, argument] of args.entries()) {
    const [before, next] = [args[index - 1], args[index + 1]];
    const place = next
      ? { from: argument.from, to: next.from }
      : { from: before?.to ?? argument.from, to: argument.to };
    put("call", text(argument) === "self" && object ? 25 : 0.6, place, "");
  }
  if (/^(sorted|sort)$/.test(name) && !/\breverse\b/.test(inside))
    put("call", 2, gap(list.to - 1), `${inside ? ", " : ""}reverse=True`);
  if (name === "print" && !object) guessPrint(list, args, scene);
  else if (name === "range") guessRange(list, args, scene);
  else if (!BUILT_INS.has(name)) {
    const locals = [
      ...words.localsOf(node).filter((one) => one !== "self" && !args.some((given) => text(given) === one)),
    ];
    put("call", first ? 0.25 : 1, gap(list.to - 1), ...locals.map((one) => (first ? `, ${one}` : one)));
  }
};

function guessPrint(list: SyntaxNode, args: readonly SyntaxNode[], { text, put }: Scene): void {
  const end = gap(list.to - 1);
  const keywords = [...text(list).matchAll(/(?:, *)?\b(?:end|sep) *= *(["']).*?\1/g)];
  for (const { 0: found, index } of keywords)
    put("text", 2, { from: list.from + index, to: list.from + index + found.length }, "");
  if (args.length === 0) return;
  if (!/\bend *=/.test(text(list))) put("text", 2, end, ', end=""', ', end=" "');
  if (args.length > 1 && !/\bsep *=/.test(text(list))) put("text", 2, end, ', sep=""');
  for (const [index, argument] of args.entries()) {
    const next = args[index + 1];
    if (next) put("text", 1.5, { from: argument.to, to: next.from }, " + ");
  }
}

function guessRange(list: SyntaxNode, args: readonly SyntaxNode[], { text, put }: Scene): void {
  const [first, second, third] = args.map(text);
  if (first && !second) put("call", 1, list, `(1, ${first})`, `(1, ${first} + 1)`, `(${first} - 1, -1, -1)`);
  if (second) put("call", 1.5, list, third ? `(${first}, ${second})` : `(${first}, ${second}, -1)`);
}

/** For any expression that is read: it lacks its call, or a conversion. */
export const guessConversion: Guesser = (node, scene) => {
  const { text, put, words, source } = scene;
  const [own, holder] = [text(node), node.parent];
  if (!holder || isCalled(node) || own === "self" || /Boolean|None|String/.test(node.name)) return;
  const property = node.getChild("PropertyName");
  const name = property ? text(property) : own;
  const isFunction = property
    ? (words.members.get(name)?.isMethod ?? false) ||
      (METHODS.has(name) && !words.members.get(name)?.writes && !/^(name|value)$/.test(name))
    : (words.functions.has(name) || /^(list|set|dict|print)$/.test(name)) &&
      !words.localsOf(node).includes(name);
  if (isFunction && holder.name !== "MemberExpression") {
    put("call", 25, gap(node.to), "()");
    put("call", 8, gap(node.to), ...words.localsOf(node).map((one) => `(${one})`));
  }
  if (
    holder.name === "ExpressionStatement" ||
    (node.name === "BinaryExpression" && !node.getChild("ArithOp"))
  )
    return;

  const wrap = (odds: number, ...calls: string[]): void =>
    put(
      "type",
      odds,
      node,
      ...calls.map((call) => (call[0] === "." ? `${tight(node, scene)}${call}()` : `${call}(${own})`)),
    );
  const sign = binaryParts(holder, source)?.operator.text ?? "";
  const callee = holder.name === "ArgList" ? calleeOf(holder.parent, scene) : undefined;
  const before = node.prevSibling?.name;
  if (before === "in" && !sign) {
    const isPair = /,[^,]*\bin\s*$/.test(
      source
        .slice(holder.from, node.from)
        .split(/\bfor\b/)
        .at(-1) ?? "",
    );
    wrap(1.5, "reversed");
    put("type", 2, node, ...(/^range\(len\((.*)\)\)$/.exec(own)?.slice(1) ?? []));
    if (/^(range|reversed|enumerate|zip)\(/.test(own)) return;
    if (isPair) return wrap(2, "enumerate", ".items");
    wrap(0.6, "list", ".values", ".split");
    put("type", 1.5, node, `range(${own})`, `range(len(${own}))`);
  } else if (sign === "+" || before === "UpdateOp" || /^(len|join|append)$/.test(callee ?? "")) {
    wrap(0.9, "str");
    if (node.name !== "Number") put("type", 0.6, node, `[${own}]`, `len(${own})`);
  } else if (node.name === "Number") return;
  else if (sign || /^(range|randint)$/.test(callee ?? "") || holder.name === "Subscript") {
    if (!own.startsWith("len(")) wrap(words.isNoNumber(own) ? 2 : 0.5, "len");
    wrap(0.2, "int", "abs", "tuple", ".lower");
  } else if (/^(return|AssignOp)$/.test(before ?? "")) {
    wrap(0.5, "list", "tuple", "len", "int", "str");
    put("type", 0.5, node, `[${own}]`);
    if (before === "return") put("order", 0.8, node, `${tight(node, scene)}[::-1]`);
  } else wrap(0.15, "str", "tuple");
};
