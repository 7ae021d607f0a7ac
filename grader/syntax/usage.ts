// Which names a piece of Python binds, uses and calls. It serves the wording of failures: Python decides what runs.
import type { SyntaxNode } from "@lezer/common";
import { childrenOf, parsePython } from "./tree.ts";

/** `name(…)`, or with an owner `owner.name(…)`. An owner that is a call, as in `Board(3).print()`, is its callee. */
export interface Call {
  name: string;
  /** Empty if it is neither a name nor a call of one. */
  owner?: string;
  /** The arguments that are bare names. */
  passed: string[];
  /** Its result is the value of the whole source. */
  isResult: boolean;
}

/** What some Python does with names. */
export interface Usage {
  bound: Set<string>;
  /** Each use of a name, with its place in the source. Those that only its own functions bind are left out. */
  uses: { name: string; from: number; to: number; parent: string }[];
  /** From the last statement to the first, and in each the outermost first. Those inside a `def` are left out. */
  calls: Call[];
  functions: Map<string, Usage>;
  /** For `board = Board(3)`, the name that was called, by variable. */
  madeBy: Map<string, string>;
  /** The words of each import statement. */
  imports: string[][];
}

/** Reads what it can, also of code with a mistake in it. */
export function usageOf(source: string): Usage {
  return usageIn(parsePython(source).topNode, source);
}

function usageIn(root: SyntaxNode, source: string): Usage {
  const usage: Usage = {
    bound: new Set(),
    uses: [],
    calls: [],
    functions: new Map(),
    madeBy: new Map(),
    imports: [],
  };
  const textOf = ({ from, to }: SyntaxNode): string => source.slice(from, to);
  const nameOf = (node: SyntaxNode | null | undefined): string | undefined =>
    node?.name === "VariableName" ? textOf(node) : undefined;
  const calleeOf = (node: SyntaxNode | null | undefined): string | undefined =>
    node?.name === "CallExpression" ? nameOf(node.firstChild) : undefined;
  const statements = childrenOf(root);
  const result =
    /^(Expression|Assign)Statement$/.test(statements.at(-1)?.name ?? "") && statements.at(-1)?.lastChild;

  const noteCall = (node: SyntaxNode): void => {
    const callee = node.firstChild;
    const passed = (node.lastChild ? childrenOf(node.lastChild) : []).flatMap((child) => nameOf(child) ?? []);
    const call = { passed, isResult: !!result && result.from === node.from && result.to === node.to };
    if (callee?.name === "VariableName") usage.calls.push({ ...call, name: textOf(callee) });
    if (callee?.lastChild?.name !== "PropertyName") return;
    const owner = nameOf(callee.firstChild) ?? calleeOf(callee.firstChild) ?? "";
    usage.calls.push({ ...call, name: textOf(callee.lastChild), owner });
  };

  const visit = (node: SyntaxNode): void => {
    if (node.name === "FunctionDefinition") {
      const [name, inner] = [nameOf(node.getChild("VariableName")) ?? "", usageIn(node, source)];
      usage.bound.add(name);
      usage.functions.set(name, inner);
      usage.uses.push(...inner.uses.filter((use) => !inner.bound.has(use.name)));
      return;
    }
    if (node.name === "ImportStatement") {
      usage.imports.push(childrenOf(node).map(textOf));
      return;
    }
    if (node.name === "CallExpression") noteCall(node);
    const [variable, maker] = [
      nameOf(node.firstChild),
      node.name === "AssignStatement" && calleeOf(node.lastChild),
    ];
    if (variable && maker) usage.madeBy.set(variable, maker);
    const name = nameOf(node);
    const parent = node.parent?.name ?? "";
    const isKeyword = parent === "ArgList" && node.nextSibling?.name === "AssignOp";
    if (name && isBinding(node)) usage.bound.add(name);
    else if (name && !isKeyword) usage.uses.push({ name, from: node.from, to: node.to, parent });
    childrenOf(node).forEach(visit);
  };
  statements.toReversed().forEach(visit);
  usage.uses.sort((a, b) => a.from - b.from);
  return usage;
}

function isBinding(node: SyntaxNode): boolean {
  const { parent, prevSibling } = node;
  if (!parent) return false;
  if (/^(Function|Class)Definition$/.test(parent.name) || prevSibling?.name === "as") return true;
  if (parent.name === "ParamList") return prevSibling?.name !== "AssignOp";
  if (/^(Tuple|Array|Parenthesized)Expression$/.test(parent.name)) return isBinding(parent);
  const siblings = childrenOf(parent);
  if (/^(AssignStatement|NamedExpression)$/.test(parent.name))
    return siblings.some(({ name, from }) => name === "AssignOp" && from > node.from);
  return siblings.findLast(({ name, to }) => /^(for|in)$/.test(name) && to <= node.from)?.name === "for";
}
