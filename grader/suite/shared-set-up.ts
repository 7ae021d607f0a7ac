// A document's `set-up` may hold the answers to its hidden cases, so each case gets only the part that bears on it.
import type { SyntaxNode } from "@lezer/common";
import type { StepsCase } from "../model/assignment.ts";
import { childrenOf, isReadable, nodesNamed, parsePython } from "../syntax/tree.ts";
import { BUILT_INS } from "./built-ins.ts";

type Ways = Pick<StepsCase, "steps" | "either">;

/** One top-level statement. */
interface Piece {
  source: string;
  /** `definition` and `constant` only bind names, and to what nothing can change. `data` runs no call. */
  kind: "definition" | "constant" | "data" | "action";
  /** The names that it binds, or whose items, attributes or methods it sets or calls. */
  writes: string[];
  /** The plain names that it calls. */
  calls: string[];
}

/** With these, code can use a name without spelling it. */
const REFLECTION = ["globals", "locals", "vars", "eval", "exec"];

/**
 * A case whose first step is its document's `set-up`, cut down to what it uses.
 * A case that uses none of it does without, and so can still drive any language.
 */
export function withNeededSetUp({ steps: [setUp, ...steps], either }: Ways): Ways {
  if (!setUp) return { steps, either };
  // What cannot be read here stays whole, for Python to judge.
  if (!isReadable(setUp.statement.source)) return { steps: [setUp, ...steps], either };
  const own = [...steps, ...(either?.others.flat() ?? [])].map(({ statement }) => statement.source);
  const source = neededBy(own.join("\n"), piecesOf(setUp.statement.source))
    .map((piece) => piece.source)
    .join("\n");
  if (source === "") return { steps, either: either && { ...either, after: either.after - 1 } };
  return { steps: [{ ...setUp, statement: { ...setUp.statement, source } }, ...steps], either };
}

function neededBy(code: string, pieces: readonly Piece[]): Piece[] {
  let needed: Piece[] = [];
  for (;;) {
    const words = wordsOf([code, ...needed.map(({ source }) => source)].join("\n"));
    if (REFLECTION.some((name) => words.has(name))) return [...pieces];
    const changeable = needed.filter(({ kind }) => kind === "data" || kind === "action");
    const shared = changeable.flatMap(({ writes }) => writes);
    const more = pieces.filter(
      (piece) => piece.writes.some((name) => words.has(name)) || mayAffect(piece, shared, pieces),
    );
    if (more.length === needed.length) return needed;
    needed = more;
  }
}

/** Whether a statement can matter to a case that uses none of its names: through the student's code, or `shared` data. */
function mayAffect(piece: Piece, shared: readonly string[], pieces: readonly Piece[]): boolean {
  if (piece.kind === "definition" || piece.kind === "constant") return false;
  const run = new Set([piece]);
  for (const { source } of run) {
    const words = wordsOf(source);
    if (shared.some((name) => words.has(name))) return true;
    for (const other of pieces)
      if (other.kind === "definition" && other.writes.some((name) => words.has(name))) run.add(other);
  }
  if (piece.kind === "data") return false;
  const bound = pieces.flatMap(({ writes }) => writes);
  const isStudents = (name: string): boolean =>
    !/^\p{Lu}/u.test(name) && !BUILT_INS.has(name) && !bound.includes(name);
  return piece.writes.length === 0 || [...run].some(({ calls }) => calls.some(isStudents));
}

const wordsOf = (source: string): Set<string> => new Set(source.match(/[\p{XID_Continue}]+/gu));

const DEFINITIONS = /^(FunctionDefinition|ClassDefinition|DecoratedStatement|ImportStatement)$/;
const CALLS = new Set(["CallExpression"]);
const WRITES = new Set(["AssignStatement", "UpdateStatement", "ExpressionStatement"]);
const CHANGEABLE = /^(Array|Dictionary|Set)(Comprehension)?Expression$|^VariableName$/;

let last = { source: "", pieces: [] as Piece[] };

function piecesOf(source: string): Piece[] {
  if (last.source === source) return last.pieces;
  const textOf = ({ from, to }: SyntaxNode): string => source.slice(from, to).trimEnd();
  const variables = new Set<string>();

  function pieceOf(node: SyntaxNode): Piece {
    const callees = nodesNamed(node, CALLS).flatMap((call) => call.firstChild ?? []);
    const calls = callees.filter(({ name }) => name === "VariableName").map(textOf);
    const common = { source: textOf(node), calls };
    if (node.name === "ImportStatement" && common.source.includes("*"))
      return { ...common, kind: "action", writes: [] };
    if (DEFINITIONS.test(node.name)) {
      const named = node.name === "DecoratedStatement" ? node.lastChild : node;
      return { ...common, kind: "definition", writes: named?.getChildren("VariableName").map(textOf) ?? [] };
    }
    const targets = nodesNamed(node, WRITES).flatMap(targetsOf);
    for (const target of targets) if (target.name === "VariableName") variables.add(textOf(target));
    const writes = targets.map((target) => textOf(rootOf(target)));
    // `random.seed(1)` and `Account.rate = 2` change what is not the set-up's own, so every case needs them.
    if (!writes.every((name) => variables.has(name))) return { ...common, kind: "action", writes: [] };
    if (node.name !== "AssignStatement" || callees.length > 0) return { ...common, kind: "action", writes };
    let isChangeable = false;
    node.lastChild?.cursor().iterate(({ name }) => {
      isChangeable ||= CHANGEABLE.test(name);
    });
    const isConstant = !isChangeable && targets.length === 1 && !/Expression$/.test(targets[0]?.name ?? "");
    return { ...common, kind: isConstant ? "constant" : "data", writes };
  }

  last = { source, pieces: childrenOf(parsePython(source).topNode).map(pieceOf) };
  return last.pieces;
}

/** What stands left of a statement's last `=`, or else the call that is all of it. */
function targetsOf(statement: SyntaxNode): SyntaxNode[] {
  const parts = childrenOf(statement);
  const end = parts.findLastIndex(({ name }) => name === "AssignOp" || name === "UpdateOp");
  const spread = (node: SyntaxNode): SyntaxNode[] =>
    /^(Tuple|Array|Parenthesized)Expression$/.test(node.name) ? childrenOf(node).flatMap(spread) : [node];
  return (end < 0 ? parts : parts.slice(0, end))
    .flatMap(spread)
    .filter(({ name }) => /^(VariableName|MemberExpression|CallExpression)$/.test(name));
}

/** The `a` of `a.b[c](d)`. */
function rootOf(node: SyntaxNode): SyntaxNode {
  return /^(Member|Call)Expression$/.test(node.name) && node.firstChild ? rootOf(node.firstChild) : node;
}
