// What each top-level statement of some Python reads, writes and may do.
import type { SyntaxNode } from "@lezer/common";
import { childrenOf, definitionsAround, nodesNamed, parsePython, textOf } from "./tree.ts";
import { usageOf } from "./usage.ts";

/** One top-level statement. */
export interface Piece {
  source: string;
  /**
   * A `definition` runs none of its code. An `assignment` binds plain names, and calls nothing but plain names.
   * An `action` may do anything.
   */
  kind: "import" | "definition" | "assignment" | "action";
  binds: string[];
  /** Those, and the names whose items, attributes or methods it sets or calls. */
  writes: string[];
  /** The names that it, or a function in it, takes from outside. For an import, its modules. */
  reads: string[];
  /** The plain names that it calls, or is decorated with, as it runs. */
  calls: string[];
}

const CALLS = new Set(["CallExpression", "Decorator"]);
const WRITES = new Set(["AssignStatement", "UpdateStatement", "ExpressionStatement", "DeleteStatement"]);
const SCOPES = new Set(["ScopeStatement"]);

/** The statements of `source`, without the comments between them. */
export function piecesOf(source: string): Piece[] {
  return childrenOf(parsePython(source).topNode).map((node) => pieceOf(node, source));
}

function pieceOf(node: SyntaxNode, whole: string): Piece {
  const text = (part: SyntaxNode): string => textOf(part, whole).trimEnd();
  const namesIn = (part: SyntaxNode | null): string[] => part?.getChildren("VariableName").map(text) ?? [];
  const source = text(node);
  if (node.name === "ImportStatement") {
    const names = namesIn(node);
    const modules = source.startsWith("from")
      ? names.slice(0, 1)
      : names.filter((name) => !source.includes(` as ${name}`));
    const binds = source.includes("*") ? [] : names;
    return { source, kind: "import", binds, writes: binds, reads: modules, calls: [] };
  }
  const running = (names: Set<string>): SyntaxNode[] =>
    nodesNamed(node, names).filter((part) => definitionsAround(part).length === 0);
  const callees = running(CALLS).flatMap((call) =>
    call.name === "Decorator" ? (call.getChild("VariableName") ?? []) : (call.firstChild ?? []),
  );
  const calls = callees.filter(isName).map(text);
  const targets = running(WRITES).flatMap(targetsOf);
  const assigned = [
    ...targets.map(rootOf).filter(isName).map(text),
    ...nodesNamed(node, SCOPES).flatMap(namesIn),
  ];
  const { uses, bound, imports } = usageOf(source);
  // What is bound and not assigned is the variable of a loop or a comprehension, or a parameter.
  const reads = uses.map(({ name }) => name).filter((name) => !bound.has(name) || assigned.includes(name));
  reads.push(...nodesNamed(node, SCOPES).flatMap(namesIn));

  const defined = node.name === "DecoratedStatement" ? node.lastChild : node;
  if (defined?.name.endsWith("Definition")) {
    // In a class, `size = size` reads the name outside.
    const all = defined.name === "ClassDefinition" ? uses.map(({ name }) => name) : [];
    const binds = namesIn(defined).slice(0, 1);
    return { source, kind: "definition", binds, writes: binds, reads: [...reads, ...all], calls };
  }
  if (node.name === "AssignStatement" && [...targets, ...callees].every(isName))
    return { source, kind: "assignment", binds: assigned, writes: assigned, reads, calls };
  const binds = node.name === "AssignStatement" ? targets.filter(isName).map(text) : [...bound];
  return { source, kind: "action", binds, writes: [...assigned, ...binds, ...imports.flat()], reads, calls };
}

const isName = ({ name }: SyntaxNode): boolean => name === "VariableName";

/** What stands left of a statement's last `=`, what it deletes, or the method that it is one call of. */
function targetsOf(statement: SyntaxNode): SyntaxNode[] {
  const parts = childrenOf(statement);
  if (statement.name === "ExpressionStatement")
    return parts.filter(
      ({ name, firstChild }) => name === "CallExpression" && firstChild && !isName(firstChild),
    );
  const end = parts.findLastIndex(({ name }) => name === "AssignOp" || name === "UpdateOp");
  const spread = (node: SyntaxNode): SyntaxNode[] =>
    /^(Tuple|Array|Parenthesized)Expression$/.test(node.name) ? childrenOf(node).flatMap(spread) : [node];
  return (end < 0 ? parts : parts.slice(0, end))
    .flatMap(spread)
    .filter((node) => isName(node) || node.name === "MemberExpression");
}

/** The `a` of `a.b[c](d)`. */
function rootOf(node: SyntaxNode): SyntaxNode {
  return /^(Member|Call)Expression$/.test(node.name) && node.firstChild ? rootOf(node.firstChild) : node;
}
