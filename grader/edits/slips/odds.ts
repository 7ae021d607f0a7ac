// Weighs the guesses at a statement against the code around it.
import type { SyntaxNode } from "@lezer/common";
import { lineEnd, lineStart } from "../edit.ts";
import { type Guess, type Scene, SURE } from "./guess.ts";
import { shapeOf } from "./vocabulary.ts";

/** An edit is likelier if it makes its line like another, and unlikely if it reads a variable that has no value yet. */
export function weighed(guesses: readonly Guess[], statement: SyntaxNode, { source, words }: Scene): Guess[] {
  const unready = words.unreadyAt(statement);
  const count = (code: string, name: string): number =>
    code.split(/[^\p{L}\p{N}_.]+/u).filter((word) => word.split(".")[0] === name).length;
  return guesses.map((guess) => {
    const { from, to, text, odds } = guess;
    if (odds >= SURE || text.includes("\n")) return guess;
    const [start, end] = [lineStart(source, from), lineEnd(source, to)];
    const [old, line] = [source.slice(start, end), source.slice(start, from) + text + source.slice(to, end)];
    const shape = shapeOf(line);
    if (shape.length > 12 && shape !== shapeOf(old) && words.shapes.has(shape))
      return { ...guess, odds: Math.max(odds, Math.min(3.5, odds * 2 + 1.5)) };
    const isUnready = unready.some((name) => text.includes(name) && count(line, name) > count(old, name));
    return isUnready && guess.kind !== "spelling" && !line.includes(` for ${text} `) && odds < 4
      ? { ...guess, odds: odds * (old.includes(" for ") ? 0.7 : 0.1) }
      : guess;
  });
}
