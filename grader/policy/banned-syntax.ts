import type { SyntaxNode } from "@lezer/common";
import type { PolicyRule } from "../model/assignment.ts";
import { nodesNamed } from "../support/python-syntax.ts";
import type { PythonFile } from "./python-file.ts";

/** One use of a feature that a policy may ban. */
export interface Use {
  rule: PolicyRule;
  name: string;
  node: SyntaxNode;
}

const FEATURES: Record<string, Omit<Use, "node">> = {
  ArrayComprehensionExpression: { rule: "list-comprehension", name: "list comprehension" },
  SetComprehensionExpression: { rule: "set-comprehension", name: "set comprehension" },
  DictionaryComprehensionExpression: { rule: "dict-comprehension", name: "dict comprehension" },
  ComprehensionExpression: { rule: "generator-expression", name: "generator expression" },
  // As a call's only argument, a generator has no node of its own.
  ArgList: { rule: "generator-expression", name: "generator expression" },
  ConditionalExpression: { rule: "ternary", name: "ternary operator" },
  yield: { rule: "yield", name: "yield" },
};
const FEATURE_NODES = new Set(Object.keys(FEATURES));

/** Each comprehension, ternary, generator expression and `yield` in a file. */
export function bannedSyntaxIn(file: PythonFile): Use[] {
  return nodesNamed(file.root, FEATURE_NODES).flatMap((node) => {
    const feature = FEATURES[node.name];
    return !feature || (node.name === "ArgList" && !node.getChild("for")) ? [] : [{ ...feature, node }];
  });
}
