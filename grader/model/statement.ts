import type { Value } from "./value.ts";

/** An expression in the subset of Python that drives every language. */
export type Expression =
  /** Built afresh at each use, so that code which changes its arguments cannot affect another step. */
  | { kind: "literal"; value: Value }
  | { kind: "name"; name: string }
  | { kind: "attribute"; of: Expression; name: string }
  | { kind: "index"; of: Expression; index: Expression }
  | { kind: "call"; callee: Expression; args: Expression[] }
  /** Only collections that hold a name or a call take these forms; the others are literals. */
  | { kind: "list" | "tuple" | "set"; items: Expression[] }
  | { kind: "dict"; entries: [Expression, Expression][] };

/** A step's code. Its value is that of its last expression, also when that is assigned. */
export interface Statement {
  source: string;
  /** A name, an attribute, an index, or a tuple of these. */
  target?: Expression;
  /** The same as `source`, for any language. Absent if only Python can run it. */
  expression?: Expression;
  /** In a case with `builtIns`: the names that it needs from the student's module or a provided one. */
  names?: string[];
  /** Where `source` starts, if only Python can run it. */
  at?: { file: string; line: number; column: number };
}

/** The expressions directly inside an expression. */
export function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "literal":
    case "name":
      return [];
    case "attribute":
      return [expression.of];
    case "index":
      return [expression.of, expression.index];
    case "call":
      return [expression.callee, ...expression.args];
    case "dict":
      return expression.entries.flat();
    default:
      return expression.items;
  }
}

/** Every name in an expression. */
export function namesIn(expression: Expression): string[] {
  return expression.kind === "name" ? [expression.name] : partsOf(expression).flatMap(namesIn);
}
