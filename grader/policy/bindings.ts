import type { SyntaxNode } from "@lezer/common";
import { childrenOf, nodesNamed } from "../support/python-syntax.ts";
import type { PythonFile } from "./python-file.ts";

const BINDERS = new Set([
  "FunctionDefinition",
  "ClassDefinition",
  "ParamList",
  "AssignStatement",
  "NamedExpression",
  "ForStatement",
]);
const SCOPES = new Set(["FunctionDefinition", "LambdaExpression"]);
const UNPACKED = new Set(["TupleExpression", "ArrayExpression", "ParenthesizedExpression"]);

/** The names that a file gives meanings of its own, so that a student's own `map` is not taken for Python's. */
export class Bindings {
  /** Each as "START NAME", where START is the offset of the function that it lives in, or -1. */
  readonly #bound = new Set<string>();
  /** Functions, methods and classes, wherever they stand. */
  readonly defined = new Set<string>();

  constructor(file: PythonFile) {
    for (const binder of nodesNamed(file.root, BINDERS)) {
      const [scope = -1] = scopesAround(binder);
      for (const name of namesBoundBy(binder).map((node) => file.textOf(node))) {
        if (binder.name.endsWith("Definition")) this.defined.add(name);
        if (binder.parent?.parent?.name !== "ClassDefinition") this.#bound.add(`${scope} ${name}`);
      }
    }
  }

  /** Whether the student's own meaning of `name` is in force at a node. */
  has(name: string, at: SyntaxNode): boolean {
    return [...scopesAround(at), -1].some((scope) => this.#bound.has(`${scope} ${name}`));
  }
}

function scopesAround(node: SyntaxNode): number[] {
  const starts: number[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (SCOPES.has(outer.name)) starts.push(outer.from);
  }
  return starts;
}

function namesBoundBy(binder: SyntaxNode): SyntaxNode[] {
  const children = childrenOf(binder);
  if (binder.name === "ParamList")
    return namesAmong(children.filter((node) => node.prevSibling?.name !== "AssignOp"));
  if (binder.name.endsWith("Definition")) return namesAmong(children).slice(0, 1);
  const end = children.findLastIndex(({ name }) => name === "AssignOp" || name === "in");
  return namesAmong(children.slice(0, Math.max(end, 0)));
}

function namesAmong(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.flatMap((node) => {
    if (UNPACKED.has(node.name)) return namesAmong(childrenOf(node));
    return node.name === "VariableName" ? [node] : [];
  });
}
