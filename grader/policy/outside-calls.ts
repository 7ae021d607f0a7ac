import type { SyntaxNode } from "@lezer/common";
import type { Policy } from "../model/assignment.ts";
import { nodesNamed } from "../support/python-syntax.ts";
import type { Use } from "./banned-syntax.ts";
import type { Bindings } from "./bindings.ts";
import type { Import } from "./imports.ts";
import type { PythonFile } from "./python-file.ts";

/** What is known of the names in one file. */
export interface Names {
  bindings: Bindings;
  imports: readonly Import[];
  /** Whether a dotted name leads into the student's files or the provided ones. */
  isOwn(dotted: string): boolean;
  /** Whether one of those files defines a function, method or class of this name. */
  isDefined(name: string): boolean;
}

// They make generators, in the handout's sense. It exempts `range` and `enumerate`.
const LAZY = /^(zip|map|filter|reversed|iter|itertools\..+)$/;
const CALL_NODE = new Set(["CallExpression"]);

/** Each call of something that the student did not write and the policy does not list. */
export function outsideCallsIn(file: PythonFile, names: Names, policy: Policy): Use[] {
  return nodesNamed(file.root, CALL_NODE).flatMap(({ firstChild: callee }): Use[] => {
    if (!callee) return [];
    const candidates = functionsMeantBy(callee, file, names);
    if (candidates) {
      const [name] = candidates;
      if (name === undefined || candidates.some((candidate) => policy.allowedFunctions.includes(candidate)))
        return [];
      const isLazy = LAZY.test(name) && policy.rules["lazy-builtin"] !== undefined;
      return [{ rule: isLazy ? "lazy-builtin" : "unlisted-call", name, node: callee }];
    }
    const property = callee.name === "MemberExpression" ? callee.getChild("PropertyName") : null;
    const method = property && file.textOf(property);
    if (!property || !method || policy.allowedMethods.includes(method) || names.isDefined(method)) return [];
    return [{ rule: "unlisted-call", name: `.${method}`, node: property }];
  });
}

/** The outside functions that a callee may stand for: none if it is the student's own, nothing if it is a method. */
function functionsMeantBy(callee: SyntaxNode, file: PythonFile, names: Names): string[] | undefined {
  const [head = "", ...attributes] = dottedName(callee, file) ?? [];
  if (head === "") return undefined;
  const imported = names.bindings.has(head, callee)
    ? undefined
    : names.imports.find(({ local }) => local === head);
  if (imported && !names.isOwn(imported.loads)) {
    return [[imported.target, ...attributes].join(".").replace(/^builtins\./, "")];
  }
  if (attributes.length > 0) return undefined;
  if (imported || names.bindings.has(head, callee)) return [];
  const stars = names.imports.filter(({ local }) => local === "*");
  if (stars.some(({ loads }) => names.isOwn(loads)) && names.isDefined(head)) return [];
  return [head, ...stars.map(({ target }) => target.replace("*", head))];
}

function dottedName(node: SyntaxNode, file: PythonFile): string[] | undefined {
  if (node.name === "VariableName") return [file.textOf(node)];
  const property = node.name === "MemberExpression" ? node.getChild("PropertyName") : null;
  const owner = property && node.firstChild && dottedName(node.firstChild, file);
  return property && owner ? [...owner, file.textOf(property)] : undefined;
}
