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
  if (text(node) === "set()" || text(node) === "dict()" || text(node) === "list()")
    put("type", 2, node, "[]", "{}", "set()");

  // What changes a list in place gives None.
  if (object && node.parent?.name !== "ExpressionStatement") {
    if (name === "sort")
      put("call", 32, node, `sorted(${[text(object), inside].filter(Boolean).join(", ")})`);
    if (name === "reverse") put("call", 28, node, `${text(object)}[::-1]`);
    if (name === "append") put("call", 20, node, `${text(object)} + [${inside}]`);
  }
  // A set forgets the order.
  if (name === "set" && first && node.parent?.name === "ArgList") put("type", 1, callee, "dict.fromkeys");

  if (first && !second) put("call", BUILT_INS.has(name) ? 1 : 0.4, node, tight(first, scene));
  if (object && node.parent?.name !== "ExpressionStatement") put("call", 0.6, node, text(object));
  if (object && first && !second) {
    put("order", name === "join" ? 3 : 0.2, node, `${tight(first, scene)}.${name}(${text(object)})`);
    if (/^(contains|includes|has|has_key)$/.test(name))
      put("call", 30, node, `${text(first)} in ${text(object)}`);
    if (name === "equals") put("call", 30, node, `${text(object)} == ${text(first)}`);
    if (name === "append")
      put("call", 0.7, { from: callee.to - name.length, to: list.from + 1 }, "insert(0, ");
  }
  if (object && name === "insert" && second) put("call", 1, node, `${text(object)}.append(${text(second)})`);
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
    if (next && args.length > 2)
      put(
        "call",
        0.6,
        { from: argument.from, to: next.to },
        `(${text({ from: argument.from, to: next.to })})`,
      );
    if (name === "zip" && !second) put("call", 3, gap(argument.from), "*");
    if (argument.name === "TupleExpression") put("call", 0.8, argument, text(argument).slice(1, -1));
    else if (!BUILT_INS.has(name) && /Variable|Member/.test(argument.name))
      put("call", 0.3, argument, `${text(argument)}[0], ${text(argument)}[1]`);
  }
  if (/^(sorted|sort)$/.test(name) && !/\breverse\b/.test(inside))
    put("call", 2, gap(list.to - 1), `${inside ? ", " : ""}reverse=True`);
  if (/^(round|get)$/.test(name) && first && !second) put("call", 1.5, gap(list.to - 1), ", 0", ", 1", ", 2");
  if (name === "print" && !object) guessPrint(list, args, scene);
  else if (name === "range" || name === "randint" || name === "enumerate") guessRange(list, args, scene);
  else if (!BUILT_INS.has(name)) {
    const locals = [
      ...words.localsOf(node).filter((one) => one !== "self" && !args.some((given) => text(given) === one)),
    ];
    put("call", first ? 0.25 : 1, gap(list.to - 1), ...locals.map((one) => (first ? `, ${one}` : one)));
    for (const argument of args) put("call", 0.2, gap(argument.from), ...locals.map((one) => `${one}, `));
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
  if (first && !second) {
    put("call", 1, gap(list.from + 1), "1, ", "0, ");
    put("call", 1.5, list, `(${first} - 1, -1, -1)`);
    put("call", 0.5, list, `(1, ${first} + 1)`, `(${first}, 0, -1)`);
  } else if (first && second) {
    put("call", third ? 1 : 2, list, third ? `(${first}, ${second})` : `(${first}, ${second}, -1)`);
    put(
      "call",
      1,
      list,
      `(${first} - 1, ${second} - 1${third ? `, ${third}` : ""})`,
      third ? `(${first} + 1)` : `(${second} - 1, ${first} - 1, -1)`,
    );
    if (third) put("call", 0.8, list, `(${first.replace(/ ?- ?1$/, "")})`);
  }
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
    const isPlain = !/^(range|reversed|enumerate|zip)\(/.test(own);
    const isPair = /,/.test(
      source
        .slice(holder.from, node.from)
        .split(/\bfor\b/)
        .at(-1) ?? "",
    );
    wrap(1.5, "reversed");
    wrap(isPlain ? (isPair ? 2 : 0.3) : 0.1, "enumerate", ".items");
    wrap(isPlain ? 0.6 : 0.05, ".values", "sorted", "list", ".lower", ".split");
    put("type", isPlain && !isPair ? 1.5 : 0.05, node, `range(${own})`, `range(len(${own}))`);
    put("type", 2, node, ...(/^range\(len\((.*)\)\)$/.exec(own)?.slice(1) ?? []));
  } else if (holder.name === "MemberExpression") wrap(0.5, "str");
  else if (sign === "+" || before === "UpdateOp" || /^(len|join|append)$/.test(callee ?? "")) {
    wrap(0.9, "str");
    wrap(0.3, "len", "int");
    put("type", 0.3, node, `[${own}]`);
  } else if (sign || /^(range|randint)$/.test(callee ?? "") || holder.name === "Subscript") {
    const isLength = /^len\(/.test(own);
    const isBesideLength = /\blen\(/.test(text(holder)) && !own.includes("len(");
    wrap(
      node.name === "Number" || isLength ? 0 : words.isNoNumber(own) ? (isBesideLength ? 3.5 : 1.5) : 0.5,
      "len",
    );
    wrap(
      node.name === "Number" ? 0 : 0.2,
      "int",
      "abs",
      "str",
      "tuple",
      ".lower",
      ".upper",
      "range",
      ".values",
    );
  } else if (node.name !== "Number" && /^(return|AssignOp)$/.test(before ?? "")) {
    wrap(0.5, "list", "tuple", "len", "int", "str");
    wrap(
      0.15,
      "float",
      "bool",
      "sorted",
      "set",
      "abs",
      "round",
      "sum",
      ".strip",
      ".lower",
      ".upper",
      ".split",
    );
  } else if (node.name !== "Number") wrap(0.12, "str", "len", "int", "list", "tuple");
};
