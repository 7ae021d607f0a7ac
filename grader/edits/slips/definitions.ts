// Slips in the heading of a function or class, and lines that are missing from a function.
import type { SyntaxNode } from "@lezer/common";
import { codeEnd, nodesNamed } from "../../syntax/tree.ts";
import { indentAt, lineEnd, lineStart } from "../edit.ts";
import { swap } from "../swaps.ts";
import { type Guesser, gap, type Scene } from "./guess.ts";
import { respell, unknownNames } from "./names.ts";
import { METHODS } from "./python-words.ts";
import { ownerOf, roleOf } from "./vocabulary.ts";

const SPECIAL = ["__init__", "__str__", "__repr__", "__eq__", "__len__", "__lt__"];
const EMPTY = ["0", '""', "[]", "{}", "set()", "False", "True", "None", "1"];

const parametersOf = (definition: SyntaxNode): SyntaxNode[] =>
  (definition.getChild("ParamList")?.getChildren("VariableName") ?? []).filter(
    (one) => roleOf(one) === "parameter",
  );

export const guessHeading: Guesser = (node, scene) => {
  const { words, put, text, source } = scene;
  const title = node.getChild("VariableName");
  if (!title || !node.parent) return;
  const [name, owner] = [text(title), ownerOf(node.parent, source)];
  const isDefined = (one: string): boolean =>
    owner ? words.members.get(one)?.owners.has(owner) === true : words.top.bound.has(one);
  const wanted = scene.clues.wanted.flatMap((path) => {
    const [first = "", second] = path.split(".");
    return owner ? (first === owner && second) || [] : first;
  });
  const used = owner
    ? [...words.members].flatMap(([one, { writes }]) => (writes === 0 && !METHODS.has(one) ? one : []))
    : unknownNames(node, scene);
  const lacking = [...wanted, ...used, ...(owner ? SPECIAL : [])].filter((one) => !isDefined(one));
  if (!wanted.includes(name) && !SPECIAL.includes(name)) {
    const isUsed = owner ? Boolean(words.members.get(name)?.reads) : words.read.has(name);
    respell(title, scene, isUsed ? 20 : 45, lacking);
    if (!isUsed) put("heading", 6, title, ...lacking.filter((one) => !SPECIAL.slice(1).includes(one)));
  }

  const list = node.getChild("ParamList");
  if (!list) return;
  const parameters = parametersOf(node);
  const [first] = parameters;
  const isStatic = node.parent.name === "DecoratedStatement";
  if (owner && !isStatic && (!first || text(first) !== "self"))
    put("syntax", 48, gap(list.from + 1), first ? "self, " : "self");
  const unknown = list.firstChild ? unknownNames(list.firstChild, scene) : [];
  for (const [index, parameter] of parameters.entries()) {
    const [before, after] = [parameters[index - 1], parameters[index + 1]];
    if (after) scene.offer("heading", 1, [swap(parameter, after, source)]);
    const isUnused = !words.scopesOf(parameter)[0]?.read.has(text(parameter));
    const place = after
      ? { from: parameter.from, to: after.from }
      : { from: before ? (parameter.prevSibling?.from ?? parameter.from) : parameter.from, to: list.to - 1 };
    if (isUnused) put("heading", !owner && text(parameter) === "self" ? 30 : 3, place, "");
  }
  put("heading", 14, gap(list.to - 1), ...unknown.map((one) => (first ? `, ${one}` : one)));
};

/** Offers lines after a statement, as far in as another. */
function after(
  statement: SyntaxNode,
  level: SyntaxNode,
  odds: number,
  lines: readonly string[],
  scene: Scene,
): void {
  const { source } = scene;
  const indent = indentAt(source, level.from);
  scene.put(
    "omission",
    odds,
    gap(lineEnd(source, codeEnd(statement))),
    ...lines.map((line) => `\n${indent}${line}`),
  );
}

function before(statement: SyntaxNode, odds: number, lines: readonly string[], { source, put }: Scene): void {
  const indent = indentAt(source, statement.from);
  put("omission", odds, gap(lineStart(source, statement.from)), ...lines.map((line) => `${indent}${line}\n`));
}

export const guessMissingLines: Guesser = (node, scene) => {
  const { words, text, source } = scene;
  const { plainValues } = scene.clues;
  const statements = (node.getChild("Body")?.getChildren("Statement") ?? []).filter(
    (one) => one.name !== "ExpressionStatement" || one.firstChild?.name !== "String",
  );
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return;
  const locals = words.localsOf(first).filter((name) => name !== "self");
  const parameters = parametersOf(node)
    .map(text)
    .filter((name) => name !== "self");
  const made = locals.filter((name) => !parameters.includes(name));

  if (/^def\s+__init__/.test(text(node))) {
    for (const [name, { writes, reads }] of words.members) {
      if (writes > 0 || reads === 0 || METHODS.has(name)) continue;
      const values = parameters.includes(name) ? [name] : EMPTY;
      const lines = values.map((value) => `self.${name} = ${value}`);
      after(last, first, parameters.includes(name) ? 20 : 4, lines, scene);
    }
  } else if (last.name !== "ReturnStatement") {
    const results = (values: readonly string[]): string[] => values.map((value) => `return ${value}`);
    after(last, first, 1.5, results([...made, ...parameters, ...plainValues]), scene);
    after(last, first, 0.4, results(locals.map((name) => `len(${name})`)), scene);
  }

  // Nothing was thought of for an empty list, or for 0.
  const indent = indentAt(source, first.from);
  const deeper = indent + indent.slice(indentAt(source, node.from).length);
  const checks = parameters.flatMap((name) =>
    plainValues.map((value) => `${indent}if not ${name}:\n${deeper}return ${value}\n`),
  );
  scene.put("empty", 0.5, gap(lineStart(source, first.from)), ...checks);

  // A check that another function makes, as soon as this one has its variables.
  for (const check of new Set(source.match(/(?<=^[ \t]+)assert .*/gm))) {
    const names = check.match(/(?<![.\w])\w+/g)?.filter((name) => locals.includes(name)) ?? [];
    const next = statements.find(({ from }) =>
      names.every((name) => source.slice(node.from, from).split(/\W+/).includes(name)),
    );
    if (next && names.length > 0 && !text(node).includes(check)) before(next, 2, [check], scene);
  }

  const updated = nodesNamed(node, new Set(["UpdateStatement"])).flatMap(
    (one) => /^\w+(?= *\S+=)/.exec(text(one)) ?? [],
  );
  for (const name of new Set([...unknownNames(first, scene), ...updated, ...locals])) {
    const starts = EMPTY.map((value) => `${name} = ${value}`);
    const isGlobal = words.top.bound.has(name) && !parameters.includes(name);
    if (isGlobal) before(first, updated.includes(name) ? 20 : 2, [`global ${name}`], scene);
    else if (!locals.includes(name)) before(first, 4, starts, scene);
  }

  for (const loop of nodesNamed(node, new Set(["WhileStatement", "ForStatement"]))) {
    const inner = loop.getChild("Body")?.getChildren("Statement") ?? [];
    const [top, end] = [inner[0], inner.at(-1)];
    if (!top || !end) continue;
    // A `while` that changes nothing of what it tests lacks its step.
    for (const name of loop.name === "WhileStatement" ? made : []) {
      const [test = "", body = ""] = text(loop).split(/:(.*)/s);
      const isStuck =
        test.split(/\W+/).includes(name) && !new RegExp(`\\b${name}(\\.| *\\S?=[^=])`).test(body);
      after(end, top, isStuck ? 8 : 0.5, [`${name} += 1`, `${name} -= 1`], scene);
    }
    const hasNoEnd =
      /^while\W+(True|1)\b/.test(text(loop)) && !/\b(break|return|exit|quit|raise)\b/.test(text(loop));
    for (const branch of inner.flatMap((one) =>
      one.name === "IfStatement" ? one.getChildren("Body") : [],
    )) {
      const final = branch.getChildren("Statement").at(-1);
      if (final && !/^(Return|Break|Continue)/.test(final.name))
        after(final, final, hasNoEnd ? 8 : 0.3, ["break"], scene);
    }
  }
};
