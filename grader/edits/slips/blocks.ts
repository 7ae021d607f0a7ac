// Slips in where a statement stands: its block, its order, and the keyword that opens the block.
import type { SyntaxNode } from "@lezer/common";
import { childrenOf, codeEnd } from "../../syntax/tree.ts";
import { indentAt, lineEnd, lineStart } from "../edit.ts";
import { dropStatement } from "../statements.ts";
import type { Guesser, Scene } from "./guess.ts";

/** For `if`, `elif`, `else` and `while`. */
export const guessKeyword: Guesser = (node, scene) => {
  const { put, source } = scene;
  const holder = node.parent;
  if (!holder?.name.endsWith("Statement")) return;
  if (node.name === "elif") put("statement", 1.8, node, "if");
  if (node.name === "while") put("statement", 0.8, node, "if");
  if (node.name === "if" && holder.prevSibling?.name === "IfStatement") put("statement", 1.8, node, "elif");
  if (node.name === "if" && holder.getChildren("Body").length === 1) {
    // A body that changes what was tested is a retry.
    const tested: string[] = scene.text(node.nextSibling ?? node).match(/\w+/g) ?? [];
    const changed = scene.text(holder.getChild("Body") ?? node).match(/\w+(?= *[-+*/]*=[^=])/g) ?? [];
    put("statement", changed.some((name) => tested.includes(name)) ? 3 : 0.3, node, "while");
  }
  const body = node.nextSibling;
  if (node.name !== "else" || body?.name !== "Body") return;
  // What stands under `else` is meant for afterwards: after the `if`, or after the loop around it.
  const inner = body.getChildren("Statement");
  const [first] = inner;
  if (!first) return;
  const place = { from: lineStart(source, node.from), to: lineEnd(source, codeEnd(body)), at: node.from };
  const block = source.slice(lineStart(source, first.from), place.to);
  const loop = holder.parent?.parent;
  const levels = loop && /^(For|While)/.test(loop.name) && isLast(holder) ? [loop, holder] : [holder];
  for (const level of levels)
    put("indentation", level === loop ? 2.5 : 0.6, place, reindented(block, indentAt(source, level.from)));
};

const isLast = (statement: SyntaxNode): boolean =>
  statement.parent?.getChildren("Statement").at(-1)?.from === statement.from;

/** The statements of a compound statement's last block. */
const lastBlockOf = (statement: SyntaxNode | undefined): SyntaxNode[] | undefined =>
  statement?.getChildren("Body").at(-1)?.getChildren("Statement");

/** Whether a statement changes what a `while` tests, and the loop itself does not. */
function isStepOf(loop: SyntaxNode | undefined, statement: SyntaxNode, { text }: Scene): boolean {
  const [step, name] = /^(\w+)(?: *[-+]?=|\.(?:pop|remove)\()/.exec(text(statement)) ?? [];
  const [test = "", ...body] = loop?.name === "WhileStatement" ? text(loop).split("\n") : [];
  return test.split(/\W+/).includes(name ?? " ") && !body.some((line) => line.trim().startsWith(step ?? ""));
}

/** Whole lines, moved so that the first has this indentation. */
function reindented(lines: string, indent: string): string {
  const old = indentAt(lines, 0);
  return lines.replaceAll(new RegExp(`^${old}(?=.*\\S)`, "gm"), indent);
}

/** For any statement: it is too many, or stands in the wrong block or in the wrong order. */
export const guessPlace: Guesser = (node, scene) => {
  const { source, put, offer, text } = scene;
  const linesOf = (first: SyntaxNode, last = first): { from: number; to: number } => ({
    from: lineStart(source, first.from),
    to: lineEnd(source, codeEnd(last)),
  });
  const own = linesOf(node);
  if (source.slice(own.from, node.from).trim() !== "") return;
  const siblings = node.parent?.getChildren("Statement") ?? [];
  const index = siblings.findIndex(({ from }) => from === node.from);
  const [previous, next, last = node] = [siblings[index - 1], siblings[index + 1], siblings.at(-1)];
  const holder = node.parent?.parent;
  const moved = (lines: { from: number; to: number }, level: SyntaxNode): string =>
    reindented(text(lines), indentAt(source, level.from));
  const isMethod = node.name === "FunctionDefinition" && /^def\s+\w+\s*\(\s*self\b/.test(text(node));
  const isStray =
    isMethod && holder?.name !== "ClassDefinition" && node.parent?.name !== "DecoratedStatement";
  if (/Definition$/.test(node.name) && !isStray && holder?.name !== "FunctionDefinition") return;
  offer("statement", 0.35, dropStatement(node, source));

  // Out of its block, with the statements that follow it.
  const odds = isStray ? 25 : node.name === "ReturnStatement" ? 3.5 : next ? 0.7 : 2;
  for (
    let level = holder, depth = 0;
    level && (index > 0 || depth > 0) && depth < 2;
    level = level.parent?.parent, depth += 1
  ) {
    if (
      level.name === "ClassDefinition" ||
      (level.name === "FunctionDefinition" && node.name !== "FunctionDefinition")
    )
      break;
    const [lines, end] = [linesOf(node, last), lineEnd(source, codeEnd(level))];
    put(
      "indentation",
      odds / (1 + depth * 2),
      { from: lines.from, to: end, at: node.from },
      [source.slice(lines.to + 1, end), moved(lines, level)].filter(Boolean).join("\n"),
    );
    if (!isLast(level)) break;
  }
  // Into the block before it.
  for (
    let block = lastBlockOf(previous), depth = 0;
    block?.[0] && depth < 3;
    block = lastBlockOf(block.at(-1)), depth += 1
  ) {
    if (previous?.name === "FunctionDefinition" && node.name === "FunctionDefinition") break;
    put(
      "indentation",
      isStray || previous?.name === "FunctionDefinition" || (depth === 0 && isStepOf(previous, node, scene))
        ? 20
        : 2 / (1 + depth),
      { ...own, at: node.from },
      moved(own, block[0]),
    );
  }
  // The rest of a loop's body, which holds its step.
  const rest = siblings.slice(index, last.name === "ReturnStatement" ? -1 : undefined);
  const [body] = lastBlockOf(previous) ?? [];
  if (body && rest.length > 1 && rest.some((one) => isStepOf(previous, one, scene))) {
    const lines = linesOf(node, rest.at(-1));
    put("indentation", 10, { ...lines, at: node.from }, moved(lines, body));
  }
  if (holder && /^(For|While|If)/.test(holder.name) && siblings.length > 1 && index < 2) {
    const from = lineStart(source, holder.from);
    put(
      "indentation",
      holder.name === "IfStatement" ? 0.3 : 1.3,
      { from, to: own.to, at: node.from },
      `${moved(own, holder)}\n${source.slice(from, own.from - 1)}`,
    );
  }
  if (!next) return;
  const [entry] = /^(For|While)/.test(next.name)
    ? (next.getChild("Body")?.getChildren("Statement") ?? [])
    : [];
  if (entry && !node.getChild("Body")) {
    const to = lineStart(source, entry.from);
    put(
      "indentation",
      1.3,
      { from: own.from, to, at: node.from },
      `${source.slice(own.to + 1, to)}${moved(own, entry)}\n`,
    );
  }
  const following = linesOf(next);
  if (following.from > own.to && !/Definition$/.test(next.name))
    put(
      "statement",
      0.7,
      { from: own.from, to: following.to, at: node.from },
      text(following) + source.slice(own.to, following.from) + text(own),
    );
};

/** For a whole file: a program that starts as soon as it is imported goes under a main guard. */
export const guessStart: Guesser = (node, { source, put }) => {
  const statements = childrenOf(node).filter((one) => one.type.is("Statement"));
  const tail = statements.slice(
    statements.findLastIndex(({ name }) => /Definition$|^(Decorated|Import)/.test(name)) + 1,
  );
  const [first, last] = [tail[0], tail.at(-1)];
  if (!first || !last || tail.length === statements.length || /^if\s+__name__/.test(source.slice(first.from)))
    return;
  const place = { from: lineStart(source, first.from), to: lineEnd(source, codeEnd(last)) };
  put(
    "start",
    15,
    place,
    `if __name__ == "__main__":\n${reindented(source.slice(place.from, place.to), /^\t/m.test(source) ? "\t" : "    ")}`,
  );
};
