import type { SyntaxNode } from "@lezer/common";
import { textOf } from "./syntax.ts";

const NEVER_BEHAVIOUR = new Set(["TypeDef", "TypeDefinition", "ImportStatement", "Decorator", "Comment"]);
const TYPE_ALIAS = /^\w+\s*(:\s*TypeAlias\s*)?=\s*(tuple|list|dict|set|frozenset|Optional|Union|Callable)\[/;

/** Whether a node is something that no case should pin down: documentation, types, messages, a demo. */
export function isExempt(node: SyntaxNode, source: string): boolean {
  if (NEVER_BEHAVIOUR.has(node.name)) return true;
  if (node.name === "ExpressionStatement")
    return /^(Continued)?String$|^Ellipsis$/.test(node.firstChild?.name ?? "");
  if (node.name === "AssignStatement") return TYPE_ALIAS.test(textOf(node, source));
  if (node.name === "IfStatement") return /^if\s+__name__\s*==/.test(textOf(node, source));
  const isAssertMessage = node.parent?.name === "AssertStatement" && node.prevSibling?.name === ",";
  const isRaiseMessage = node.name === "ArgList" && node.parent?.parent?.name === "RaiseStatement";
  return isAssertMessage || isRaiseMessage;
}
