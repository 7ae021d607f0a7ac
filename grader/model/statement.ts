import type { Value } from "./value.ts";

/** An expression in the subset of Python that a step's `run` allows. */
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

/** One parsed `run`. Its value is that of `expression`, also when it is assigned. */
export interface Statement {
  /** Valid Python that means the same as the tree. It may span lines inside brackets. */
  source: string;
  /** A name, an attribute, an index, or a tuple of these. */
  target?: Expression;
  expression: Expression;
}
