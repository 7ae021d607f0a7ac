// Slips in what a statement does.
import type { SyntaxNode } from "@lezer/common";
import { definitionsAround, textOf } from "../../syntax/tree.ts";
import { indentAt } from "../edit.ts";
import { binaryParts, changeOperator } from "../operators.ts";
import { calleeOf, type Guesser, gap, itemsOf } from "./guess.ts";
import { loopsAround } from "./vocabulary.ts";

const RETURNS_NONE = /^(append|extend|insert|remove|sort|reverse|add|update|shuffle|clear|discard)$/;

const EXCEPTION = /^\w*(Error|Exception)\b/;

export const guessBareExpression: Guesser = (node, scene) => {
  const { text, put, source, words } = scene;
  const value = node.firstChild;
  if (!value) return;
  const [own, callee, parts] = [text(node).trim(), calleeOf(value, scene), binaryParts(value, source)];
  const start = gap(node.from);
  if (!callee) {
    put("return", 20, start, "return ");
    put("statement", 12, start, "assert ");
    if (parts)
      put(
        parts.operator.text === "==" ? "syntax" : "assignment",
        30,
        parts.operator,
        parts.operator.text === "==" ? "=" : `${parts.operator.text}=`,
      );
    return;
  }
  if (EXCEPTION.test(own)) put("statement", 30, start, "raise ");
  const args = itemsOf(value.getChild("ArgList"));
  const object = value.firstChild?.getChild("PropertyName") ? value.firstChild.firstChild : null;
  if (callee === "print" && !object) {
    put(
      "return",
      /\bend *=/.test(own) || isShowing(node, source) ? 0.1 : 2,
      value,
      `return ${args.map(text).join(", ")}`,
    );
    return;
  }
  if (RETURNS_NONE.test(callee)) return;
  put("return", 2.5, start, "return ");
  put("statement", 0.6, start, "assert ", "assert not ");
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
  put("assignment", 0.5, whole, `${left}.append(${right})`);
  // What starts empty elsewhere is added to here, and what is added to elsewhere starts empty here.
  for (const [empty, method] of [
    ["[]", "append"],
    ["set()", "add"],
  ] as const) {
    if (right !== empty && source.includes(`${left} = ${empty}`))
      put("assignment", 3, whole, `${left}.${method}(${right})`);
    if (source.includes(`${left.replace(/^self/, "")}.${method}(`) && !/^[[a-z_]/.test(right))
      put("type", 6, value, empty);
  }
  if (sign.name === "UpdateOp") {
    offer("assignment", 2.2, changeOperator(sign, source));

    return put("order", 0.5, whole, `${left} = ${right} + ${left}`);
  }
  if (/^=[-+]/.test(source.slice(sign.from, sign.to + 1)))
    put("syntax", 20, { from: sign.from, to: sign.to + 1 }, `${source[sign.to]}=`);
  if (target.nextSibling?.name !== ",") put("assignment", loopsAround(node).length > 0 ? 2.5 : 1, sign, "+=");
  // What the caller passed is kept, and then changed under them.
  if (left.startsWith("self.") && value.name === "VariableName")
    put("assignment", 1.5, value, `list(${right})`);
  if (RETURNS_NONE.test(calleeOf(value, scene) ?? "")) put("assignment", 30, whole, right);
  if (/^(Variable|Member)/.test(value.name))
    put(
      "order",
      right === `self.${left}` ? 46 : target.nextSibling?.name === "," ? 0.1 : 1.5,
      whole,
      `${right} = ${left}`,
    );
  put("return", 0.4, whole, `return ${right}`);
};

/** Whether the function around a node is, by its name, there to print. */
const isShowing = (node: SyntaxNode, source: string): boolean =>
  /print|show|display/.test(textOf(definitionsAround(node).at(-1)?.getChild("VariableName") ?? node, source));

export const guessReturn: Guesser = (node, scene) => {
  const { text, put, words } = scene;
  const [own, value] = [text(node).trim(), text(node).trim().slice("return".length).trim()];
  const whole = { from: node.from, to: node.from + own.length };
  put("statement", 0.8, whole, "break", "continue");
  if (!/[a-z]/i.test(value.replace(/^(None|".*"|'.*')$/, "")))
    put("return", 1.5, whole, ...scene.clues.plainValues.map((one) => `return ${one}`));
  if (!value)
    return put(
      "return",
      3,
      whole,
      ...["True", "False", ...words.localsOf(node)].map((one) => `return ${one}`),
    );
  if (EXCEPTION.test(value)) put("statement", 30, whole, `raise ${value}`);
  put("return", isShowing(node, scene.source) ? 4 : 0.6, whole, `print(${value})`);
  if (value.endsWith(")")) put("return", loopsAround(node).length > 0 ? 1 : 0.4, whole, value);
  put("return", 0.3, whole, ...words.localsOf(node).map((name) => `return len(${name})`));
  put("return", 0.25, whole, ...words.localsOf(node).map((name) => `return ${name}`));
  const call = node.lastChild;
  const object = call?.firstChild?.firstChild;
  if (object && RETURNS_NONE.test(calleeOf(call, scene) ?? ""))
    put("return", 25, whole, `${value}\n${indentAt(scene.source, node.from)}return ${text(object)}`);
};

/** For `break` and `continue`. */
export const guessJump: Guesser = (node, { put }) =>
  put("statement", 2, node.firstChild ?? node, "break", "continue");

export const guessAssert: Guesser = (node, { text, put }) => {
  const tuple = node.getChild("TupleExpression");
  // A tuple is always true.
  if (tuple?.prevSibling?.name === "assert")
    put("syntax", 30, { from: node.from, to: tuple.to }, `assert ${text(tuple).slice(1, -1)}`);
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
  // One fixed text is no answer to a question, though it may be all that a function without parameters is for.
  const isAsked = /\w/.test(textOf(node.getChild("ParamList") ?? node, source).replace(/\bself\b/, ""));
  return statements
    .flatMap((one) => (one.name === "StatementGroup" ? one.getChildren("Statement") : one))
    .map((one) => textOf(one, source).trim())
    .every((code) => stub.test(code) || (isAsked && /^return "\w*"$/.test(code)));
}
