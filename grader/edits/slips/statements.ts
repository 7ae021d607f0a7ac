// Slips in what a statement does.
import type { SyntaxNode } from "@lezer/common";
import { binaryParts, changeOperator } from "../operators.ts";
import { indentAt } from "../syntax.ts";
import { calleeOf, type Guesser, gap, itemsOf } from "./guess.ts";

const RETURNS_NONE = /^(append|extend|insert|remove|sort|reverse|add|update|shuffle|clear|discard)$/;

export const guessBareExpression: Guesser = (node, scene) => {
  const { text, put, source, words } = scene;
  const value = node.firstChild;
  if (!value) return;
  const [own, callee, parts] = [text(node).trim(), calleeOf(value, scene), binaryParts(value, source)];
  const start = gap(node.from);
  if (!callee) {
    put("return", 20, start, "return ");
    put("statement", 12, start, "assert ");
    put("statement", 4, value, `print(${own})`);
    if (parts)
      put(
        parts.operator.text === "==" ? "syntax" : "assignment",
        30,
        parts.operator,
        parts.operator.text === "==" ? "=" : `${parts.operator.text}=`,
      );
    // `total + a + b`, whose first sign is the one that lacks its `=`.
    put("assignment", 15, value, own.replace(/^([\w.]+) ?([-+]) ?/, "$1 $2= "), own.replace(/==/, "="));
    return;
  }
  const args = itemsOf(value.getChild("ArgList"));
  const object = value.firstChild?.getChild("PropertyName") ? value.firstChild.firstChild : null;
  if (callee === "print" && !object) {
    put("return", 2, value, `return ${args.map(text).join(", ")}`);
    if (node.parent?.parent?.name === "IfStatement") put("statement", 0.4, value, "assert False");
    return;
  }
  if (callee === "append" && object && args[0])
    put("assignment", 0.5, value, `${text(object)} += ${text(args[0])}`);
  if (RETURNS_NONE.test(callee)) return;
  put("return", 2.5, start, "return ");
  put("statement", 0.6, start, "assert ", "assert not ");
  put("statement", 0.5, value, `print(${own})`);
  put(
    "assignment",
    2,
    start,
    ...[object, ...args].flatMap((one) => (one && /^[\w.]+$/.test(text(one)) ? `${text(one)} = ` : [])),
  );
  put("assignment", 0.6, start, ...words.localsOf(node).flatMap((name) => [`${name} = `, `${name} += `]));
};

export const guessAssignment: Guesser = (node, scene) => {
  const { text, put, source, offer } = scene;
  const [target, sign, value] = [
    node.firstChild,
    node.getChild("AssignOp") ?? node.getChild("UpdateOp"),
    node.lastChild,
  ];
  if (!target || !sign || !value) return;
  const [left, right] = [text(target), source.slice(sign.to, node.to).trim()];
  const whole = { from: node.from, to: value.to };
  put(
    "assignment",
    /^[a-z]/i.test(right) || right.startsWith("(") ? 0.8 : 0.3,
    whole,
    `${left}.append(${right})`,
    `${left}.add(${right})`,
  );
  if (sign.name === "UpdateOp") {
    offer("assignment", 2.2, changeOperator(sign, source));
    put("assignment", 0.5, sign, "+=", "*=", "//=");
    return put("order", 0.5, whole, `${left} = ${right} + ${left}`);
  }
  if (/^=[-+]/.test(source.slice(sign.from, sign.to + 1)))
    put("syntax", 20, { from: sign.from, to: sign.to + 1 }, `${source[sign.to]}=`);
  put("assignment", 1.8, sign, "+=");
  put("assignment", 0.4, sign, "-=");
  put("assignment", 0.8, gap(sign.to), ` ${left} +`);
  if (RETURNS_NONE.test(calleeOf(value, scene) ?? "")) put("assignment", 30, whole, right);
  if (/^(Variable|Member)/.test(value.name)) put("order", 1.5, whole, `${right} = ${left}`);
  put("return", 0.4, whole, `return ${right}`);
  put("statement", 0.15, whole, `assert ${left} == ${right}`);
};

export const guessReturn: Guesser = (node, scene) => {
  const { text, put, words } = scene;
  const [own, value] = [text(node).trim(), text(node).trim().slice("return".length).trim()];
  const whole = { from: node.from, to: node.from + own.length };
  put("statement", 0.8, whole, "break", "continue");
  if (!value)
    return put(
      "return",
      3,
      whole,
      ...["True", "False", ...words.localsOf(node)].map((one) => `return ${one}`),
    );
  put("return", 1.5, whole, `print(${value})`);
  put("return", 1, whole, value);
  put("statement", 0.4, whole, `assert ${value}`, "assert False");
  put(
    "return",
    0.25,
    whole,
    ...words.localsOf(node).flatMap((name) => [`return ${name}`, `${name}.append(${value})`]),
  );
  const call = node.lastChild;
  const object = call?.firstChild?.firstChild;
  if (object && RETURNS_NONE.test(calleeOf(call, scene) ?? ""))
    put("return", 25, whole, `${value}\n${indentAt(scene.source, node.from)}return ${text(object)}`);
};

/** For `break`, `continue` and `pass`. */
export const guessJump: Guesser = (node, { put, words }) => {
  const keyword = node.firstChild ?? node;
  put("statement", 2, keyword, "break", "continue");
  put(
    "return",
    1,
    keyword,
    "return True",
    "return False",
    "return",
    ...words.localsOf(node).map((name) => `return ${name}`),
  );
};

export const guessAssert: Guesser = (node, { text, put }) => {
  const tuple = node.getChild("TupleExpression");
  // A tuple is always true.
  if (tuple?.prevSibling?.name === "assert")
    put("syntax", 30, { from: node.from, to: tuple.to }, `assert ${text(tuple).slice(1, -1)}`);
  const comma = node.getChild(",");
  if (comma && !/String/.test(comma.nextSibling?.name ?? "")) put("condition", 15, comma, " and");
  if (node.firstChild) put("return", 0.2, node.firstChild, "return");
};

export const guessRaise: Guesser = (node, { text, put, clues }) => {
  const name = /^raise\s+(\w+)/.exec(text(node));
  if (name)
    put(
      "name",
      4,
      { from: node.from, to: node.from + name[0].length },
      ...clues.exceptions.map((one) => `raise ${one}`),
    );
};

/** Whether a function is still as the starter had it, so that there is nothing in it to mend. */
export function isUnwritten(node: SyntaxNode, source: string): boolean {
  const statements = node.getChild("Body")?.getChildren("Statement") ?? [];
  const stub =
    /^(pass|\.\.\.|[a-z]*("""|''')[\s\S]*|"[^"]*"|raise NotImplemented.*|assert False.*|return( \.\.\.| None| True| False| 0| -1| ""| \[\])?)$/;
  return statements.every(({ from, to }) => stub.test(source.slice(from, to).trim()));
}
