// Edits to a source file, and the lines that they fall on.
import type { SyntaxNode } from "@lezer/common";

/** New text for a stretch of a source file. */
export interface Edit {
  from: number;
  to: number;
  text: string;
}

/** One kind of mutation: the edits that it offers at a node. Each edit makes one mutant. */
export type Mutator = (node: SyntaxNode, source: string) => Edit[];

/** An edit that puts text in place of a node. */
export const replace = ({ from, to }: SyntaxNode, text: string): Edit => ({ from, to, text });

/** A text with an edit made. */
export const applied = (source: string, { from, to, text }: Edit): string =>
  source.slice(0, from) + text + source.slice(to);

/** The line that an offset is on, counting from 1. */
export function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let end = source.indexOf("\n"); end >= 0 && end < offset; end = source.indexOf("\n", end + 1))
    line += 1;
  return line;
}

/** Where the line of an offset starts. */
export const lineStart = (source: string, offset: number): number =>
  offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1;

/** Where the line of an offset ends, before its newline. */
export function lineEnd(source: string, offset: number): number {
  const end = source.indexOf("\n", offset);
  return end < 0 ? source.length : end;
}

/** The indentation of the line that an offset is on. */
export const indentAt = (source: string, offset: number): string =>
  /^[ \t]*/.exec(source.slice(lineStart(source, offset), lineEnd(source, offset)))?.[0] ?? "";

/** Reads "a: b, c; d: e" as what a and d may become. */
export const table = (text: string): Map<string, string[]> =>
  new Map(text.split(/;\s+/).map((row) => [row.split(": ")[0] ?? "", row.split(/[:,] /).slice(1)]));
