// A test that works out a verdict and then drops it passes wrong work too.
import type { SyntaxNode } from "@lezer/common";
import type { Part } from "../../syntax/parts.ts";
import { childrenOf, nodesNamed, textOf } from "../../syntax/tree.ts";

const CHECKS = new Set(["AssertStatement", "RaiseStatement", "CallExpression", "Decorator"]);
const CHECKING_CALL = /assert|fail|raises|warns|exit$|set_score|xpect|verify|should/i;
const ALWAYS_TRUE = /^(TupleExpression|String|FormatString)$/;

/**
 * Why no wrong answer can fail a test, to follow "It". `reached` starts with the test's own `def`.
 * One that only calls the student's code is taken to mean that this must not raise.
 */
export function whyItCannotFail(reached: readonly Part[]): string | undefined {
  const [test] = reached as [Part];
  const checks = reached.flatMap(({ source, node }) =>
    checksIn(node, source).map((check) => [check, source] as const),
  );
  const live = checks.filter((one) => !isAlwaysMet(...one));
  if (live.some((one) => !isSwallowed(...one))) return undefined;
  if (live.length > 0) return "catches its own failure";
  if (checks.length > 0) return "asserts only what is always true";
  const inTest = (...names: string[]): SyntaxNode[] => nodesNamed(test.node, new Set(names));
  if (reached.some(({ source, node }) => /\bprint\(/.test(textOf(node, source))))
    return "prints its verdict, and asserts nothing";
  if (inTest("ReturnStatement").some(({ lastChild }) => lastChild?.name !== "return"))
    return "returns its verdict, and asserts nothing";
  const isDropped = inTest("ExpressionStatement").some(
    ({ firstChild }) => firstChild?.name === "BinaryExpression",
  );
  if (isDropped) return "compares without assert";
  return reached.length === 1 && inTest("CallExpression", "ImportStatement").length === 0
    ? "does nothing"
    : undefined;
}

function checksIn(code: SyntaxNode, source: string): SyntaxNode[] {
  return nodesNamed(code, CHECKS).filter((node) => {
    if (node.name.endsWith("Statement")) return true;
    const end = node.getChild("ArgList")?.from ?? node.to;
    return CHECKING_CALL.test(source.slice(node.from, end));
  });
}

/** `assert True`, and `assert (x == 1, "message")`, whose tuple is never false. */
function isAlwaysMet(check: SyntaxNode, source: string): boolean {
  if (/^(assert +|self\.assertTrue\()True\b *(,|\)|$)/.test(textOf(check, source))) return true;
  return check.name === "AssertStatement" && ALWAYS_TRUE.test(check.firstChild?.nextSibling?.name ?? "");
}

/** Whether it stands under a `try` whose `except` takes a failure, and then does no more than print. */
function isSwallowed(check: SyntaxNode, source: string): boolean {
  for (let node = check; node.parent; node = node.parent) {
    if (node.parent.name !== "TryStatement" || node.prevSibling?.name !== "try") continue;
    const parts = childrenOf(node.parent).slice(2);
    const handler = parts.find(({ name }) => name === "Body");
    const heading = source.slice(node.to, handler?.from).trim();
    if (!handler || !/^except$|\b(AssertionError|(Base)?Exception)\b/.test(heading)) continue;
    const statements = childrenOf(handler).slice(1);
    return statements.every((one) => /^(pass$|print\()/.test(textOf(one, source)));
  }
  return false;
}
