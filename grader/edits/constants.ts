import type { SyntaxNode } from "@lezer/common";
import { childrenOf, textOf } from "../syntax/tree.ts";
import { type Edit, type Mutator, replace } from "./edit.ts";

/** A number becomes its two neighbours, and `True` becomes `False`. */
export const changeConstant: Mutator = (node, source) => {
  const text = textOf(node, source);
  if (node.name === "Boolean") return [replace(node, text === "True" ? "False" : "True")];
  const number = Number(text.replaceAll("_", ""));
  if (node.name !== "Number" || !(number < Number.MAX_SAFE_INTEGER)) return [];
  const isFloat = /^[\d_]*[.e]/i.test(text);
  const written = (value: number): string => (isFloat && Number.isInteger(value) ? `${value}.0` : `${value}`);
  return [replace(node, written(number + 1)), replace(node, written(number - 1))];
};

/** Each stretch of text in a string gains a letter, and is emptied. */
export const changeString: Mutator = (node, source) => {
  if (node.name !== "String" && node.name !== "FormatString") return [];
  const [opening, quote] = /^[a-z]*("""|'''|"|')/i.exec(textOf(node, source)) ?? [];
  if (!opening || !quote) return [];
  const fields = childrenOf(node).filter(({ name }) => name === "FormatReplacement");
  const starts = [node.from + opening.length, ...fields.map(({ to }) => to)];
  const ends = [...fields.map(({ from }) => from), node.to - quote.length];
  return starts.flatMap((from, index): Edit[] => {
    const to = ends[index] ?? from;
    const longer = { from, to: from, text: "Z" };
    if (from < to) return [longer, { from, to, text: "" }];
    return fields.length === 0 ? [longer] : [];
  });
};

/** In `f"{name:<10}"`, the alignment turns round and the width is off by one. */
export const changeFormat: Mutator = (node, source) => {
  if (node.name !== "FormatSpec") return [];
  return [...withoutFields(node, source).matchAll(/[<>]|\d+/g)].flatMap(({ 0: found, index }) => {
    const others = found === "<" ? [">"] : found === ">" ? ["<"] : [Number(found) + 1, Number(found) - 1];
    const from = node.from + index;
    return others.map((other) => ({ from, to: from + found.length, text: String(other) }));
  });
};

/** Nested fields are ordinary expressions, which the other mutators reach. */
function withoutFields(spec: SyntaxNode, source: string): string {
  return textOf(spec, source).replaceAll(/\{[^}]*\}/g, (field) => " ".repeat(field.length));
}
