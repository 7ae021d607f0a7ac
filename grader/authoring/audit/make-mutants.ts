import type { SyntaxNode, Tree } from "@lezer/common";
import { changeConstant, changeFormat, changeString } from "../../edits/constants.ts";
import { applied, type Edit, lineAt, type Mutator } from "../../edits/edit.ts";
import { changeOperator, dropPart, dropSign, oppositeCall } from "../../edits/operators.ts";
import { dropStatement, forceCondition } from "../../edits/statements.ts";
import { otherAxis, swapIndexes, swapPair } from "../../edits/swaps.ts";
import { UsageError } from "../../support/errors.ts";
import { definitionsAround, nodesNamed, parsePython, textOf } from "../../syntax/tree.ts";

/** Each with the kind of bug that it makes. */
const MUTATORS: readonly [Mutator, string][] = [
  [dropStatement, "a step is left out"],
  [forceCondition, "a condition is ignored"],
  [changeOperator, "a comparison or operator is wrong"],
  [dropPart, "part of an expression is left out"],
  [dropSign, "a sign or negation is lost"],
  [oppositeCall, "the opposite function is called"],
  [changeConstant, "a constant is a little off"],
  [changeString, "a text is wrong"],
  [changeFormat, "a format is wrong"],
  [swapPair, "two values are swapped"],
  [swapIndexes, "two indexes are swapped"],
  [otherAxis, "the wrong one of a pair is used"],
];

/** What names a mutant. It has no line number, so it outlives edits elsewhere in the file. */
export interface MutantKey {
  file: string;
  /** The function or method, or "<module>". */
  in: string;
  /** The changed lines before and after, on one line and without comments. */
  from: string;
  to: string;
  /** 2 and up, where the same change fits several places in one function. */
  occurrence?: number;
}

/** A Python file with one small change. */
export interface Mutant {
  key: MutantKey;
  /** What is wrong, in words that give nothing of the code away. */
  kind: string;
  line: number;
  source: string;
}

/** A key as one string, for comparing. */
export function keyText({ file, in: scope, from, to, occurrence = 1 }: MutantKey): string {
  return JSON.stringify([file, scope, oneLine(from), oneLine(to), occurrence]);
}

/** Every distinct mutant of one Python file, in the order of the file. Only a program has any under its main guard. */
export function makeMutants(file: string, text: string, isProgram = false): Mutant[] {
  const source = text.replaceAll(/\r\n?/g, "\n");
  const tree = parsePython(source);
  const [unreadable] = nodesNamed(tree.topNode, new Set(["⚠"]));
  if (unreadable) {
    throw new UsageError(
      `The audit cannot parse solution/${file} at line ${lineAt(source, unreadable.from)}.`,
    );
  }
  const bare = withoutComments(source, tree);
  const seen = new Set([source]);
  const occurrences = new Map<string, number>();

  return editsOf(tree, source, isProgram).flatMap(({ node, edit, kind }) => {
    const mutated = applied(source, edit);
    if (seen.has(mutated)) return [];
    seen.add(mutated);
    const key = { file, in: scopeOf(node, source), ...changedLines(bare, edit) };
    const occurrence = (occurrences.get(keyText(key)) ?? 0) + 1;
    occurrences.set(keyText(key), occurrence);
    return {
      key: occurrence > 1 ? { ...key, occurrence } : key,
      kind,
      line: lineAt(source, edit.from),
      source: mutated,
    };
  });
}

function editsOf(
  tree: Tree,
  source: string,
  isProgram: boolean,
): { node: SyntaxNode; edit: Edit; kind: string }[] {
  const found: { node: SyntaxNode; edit: Edit; kind: string }[] = [];
  tree.iterate({
    enter({ node }) {
      if (isExempt(node, source)) return false;
      if (isMainGuard(node, source)) return isProgram;
      // What the guard runs is the program's behaviour; whether it runs is not.
      if (node.parent && isMainGuard(node.parent, source) && node.name !== "Body") return false;
      for (const [mutate, kind] of MUTATORS)
        for (const edit of mutate(node, source)) found.push({ node, edit, kind });
      return true;
    },
  });
  return found;
}

const oneLine = (lines: string): string => lines.trim().replaceAll(/\s*\n\s*/g, " ");

/** Comments become spaces, so that every offset still holds. */
function withoutComments(source: string, tree: Tree): string {
  const blanks = nodesNamed(tree.topNode, new Set(["Comment"])).map(({ from, to }) => ({
    from,
    to,
    text: " ".repeat(to - from),
  }));
  return blanks.reduce(applied, source);
}

function changedLines(source: string, edit: Edit): { from: string; to: string } {
  const before = source.slice(source.slice(0, edit.from).lastIndexOf("\n") + 1, edit.from);
  const after = source.slice(edit.to).split("\n", 1).join("");
  return {
    from: oneLine(before + source.slice(edit.from, edit.to) + after),
    to: oneLine(before + edit.text + after),
  };
}

function scopeOf(node: SyntaxNode, source: string): string {
  const names = definitionsAround(node).flatMap((definition) => definition.getChild("VariableName") ?? []);
  return names.map((name) => textOf(name, source)).join(".") || "<module>";
}

const NEVER_BEHAVIOUR = new Set(["TypeDef", "TypeDefinition", "ImportStatement", "Decorator", "Comment"]);
const TYPE_ALIAS = /^\w+\s*(:\s*TypeAlias\s*)?=\s*(tuple|list|dict|set|frozenset|Optional|Union|Callable)\[/;

/** Whether a node is something that no case should pin down: documentation, types, messages. */
function isExempt(node: SyntaxNode, source: string): boolean {
  if (NEVER_BEHAVIOUR.has(node.name)) return true;
  if (node.name === "ExpressionStatement")
    return /^(Continued)?String$|^Ellipsis$/.test(node.firstChild?.name ?? "");
  if (node.name === "AssignStatement") return TYPE_ALIAS.test(textOf(node, source));
  const isAssertMessage = node.parent?.name === "AssertStatement" && node.prevSibling?.name === ",";
  const isRaiseMessage = node.name === "ArgList" && node.parent?.parent?.name === "RaiseStatement";
  return isAssertMessage || isRaiseMessage;
}

const isMainGuard = (node: SyntaxNode, source: string): boolean =>
  node.name === "IfStatement" && /^if[\s(]+(__name__\s*==|["']__main__["']\s*==)/.test(textOf(node, source));
