// What the guessers have in common. A guesser looks at one node, and offers the edits that would undo a slip there.
import type { SyntaxNode } from "@lezer/common";
import type { Edit } from "../edit.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** What sort of slip an edit undoes. */
export type SlipKind =
  | "spelling"
  | "syntax"
  | "name"
  | "heading"
  | "comparison"
  | "condition"
  | "arithmetic"
  | "value"
  | "order"
  | "call"
  | "type"
  | "text"
  | "assignment"
  | "return"
  | "indentation"
  | "statement"
  | "omission"
  | "empty"
  | "start";

/** An edit that may undo a slip. */
export interface Guess extends Edit {
  kind: SlipKind;
  /** How likely the slip is: 1 for an everyday one, and `SURE` or more where the code cannot be right as it is. */
  odds: number;
  /** Where the slip is, if not at `from`. */
  at?: number;
}

/** From these odds up, the code itself shows that something is wrong there. */
export const SURE = 10;

/** What the failures tell of the slips. */
export interface Clues {
  /** Functions, classes and methods that the cases ask for: `Board.print`. */
  wanted: readonly string[];
  /** Text that was due, beside the text that came. */
  texts: readonly (readonly [expected: string, actual: string])[];
  /** Attributes that some object was found to lack. */
  absent: readonly string[];
  /** The values that were due, as Python source. */
  values: readonly string[];
  /** Those that hold nothing particular to a case: `0`, `[]`, `False`. */
  plainValues: readonly string[];
  /** The exceptions that were due. */
  exceptions: readonly string[];
}

/** One file, as a guesser sees it. */
export interface Scene {
  file: string;
  source: string;
  words: Vocabulary;
  clues: Clues;
  text(node: { from: number; to: number }): string;
  /** Offers each text in place of a stretch of the file. */
  put(
    kind: SlipKind,
    odds: number,
    place: { from: number; to: number; at?: number },
    ...texts: string[]
  ): void;
  offer(kind: SlipKind, odds: number, edits: readonly Edit[]): void;
}

export type Guesser = (node: SyntaxNode, scene: Scene) => void;

/** The empty stretch at an offset, for an insertion. */
export const gap = (offset: number, at?: number): { from: number; to: number; at?: number } => ({
  from: offset,
  to: offset,
  at,
});

/** The words of a text, as a list. */
export const wordsOf = (text: string): string[] => text.trim().split(/\s+/);

/** The others of each group that has this word. */
export const othersOf = (groups: readonly string[], word: string): string[] =>
  groups.flatMap((group) => {
    const words = group.split(" ");
    return words.includes(word) ? words.filter((other) => other !== word) : [];
  });

/** Whether a node is an expression, and no mere keyword or sign. */
export const isExpression = (node: SyntaxNode): boolean => node.type.is("Expression");

/** Whether a node is what a call calls. */
export const isCalled = (node: SyntaxNode): boolean =>
  node.parent?.name === "CallExpression" && !node.prevSibling;

/** The expressions directly inside a node, such as the arguments of a call, without those passed by keyword. */
export const itemsOf = (node: SyntaxNode | null): SyntaxNode[] =>
  (node?.getChildren("Expression") ?? []).filter(
    (item) =>
      node?.name !== "ArgList" ||
      (item.nextSibling?.name !== "AssignOp" && item.prevSibling?.name !== "AssignOp"),
  );

/** The last word of what a call calls: `append` for `row.append(1)`. */
export function calleeOf(call: SyntaxNode | null | undefined, { text }: Scene): string | undefined {
  const callee = call?.name === "CallExpression" ? call.firstChild : null;
  return callee ? /\w+$/.exec(text(callee))?.[0] : undefined;
}

/** A node's text, in brackets if it could not otherwise stand before a dot or beside a `*`. */
export const tight = (node: SyntaxNode, { text }: Scene): string =>
  /^(Binary|Unary|Conditional|Lambda)Expression$/.test(node.name) ? `(${text(node)})` : text(node);
