import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import type { StepsCase } from "../model/assignment.ts";
import { childrenOf, nodesNamed } from "../support/python-syntax.ts";
import { isReadable } from "./python-usage.ts";

type Ways = Pick<StepsCase, "steps" | "either">;

/** One top-level statement. `defines` is absent if it may do more than define names. */
interface Piece {
  source: string;
  defines?: string[];
}

const DOES_MORE = new Set(["CallExpression", "MemberExpression"]);

/**
 * A case whose first step is its file's `set-up`, with only the part that it uses to be shown in a failure.
 * A case that uses none of it does without, and so can still drive any language.
 */
export function withNeededSetUp({ steps: [setUp, ...steps], either }: Ways): Ways {
  if (!setUp) return { steps, either };
  const own = [...steps, ...(either?.others.flat() ?? [])].map(({ statement }) => statement.source);
  const pieces = piecesOf(setUp.statement.source);
  const needed = new Set<Piece>();
  for (let count = -1; count < needed.size; ) {
    count = needed.size;
    const words = new Set([...own, ...[...needed].map(({ source }) => source)].flatMap(wordsOf));
    for (const piece of pieces) if (piece.defines?.some((name) => words.has(name)) ?? true) needed.add(piece);
  }
  if (needed.size === 0) return { steps, either: either && { ...either, after: either.after - 1 } };
  const shown = pieces.flatMap((piece) => (needed.has(piece) ? piece.source : [])).join("\n");
  const statement = needed.size < pieces.length ? { ...setUp.statement, shown } : setUp.statement;
  return { steps: [{ ...setUp, statement }, ...steps], either };
}

const wordsOf = (source: string): string[] => source.match(/[\p{XID_Continue}]+/gu) ?? [];

let last = { source: "", pieces: [] as Piece[] };

function piecesOf(source: string): Piece[] {
  if (last.source === source) return last.pieces;
  const root = parser.parse(source).topNode;
  const textOf = ({ from, to }: SyntaxNode): string => source.slice(from, to).trimEnd();
  const definedBy = (node: SyntaxNode): string[] | undefined => {
    const names = node.getChildren("VariableName").map(textOf);
    if (/^(Function|Class)Definition$/.test(node.name)) return names;
    if (node.name === "ImportStatement") return textOf(node).includes("*") ? undefined : names;
    const isConstant = node.name === "AssignStatement" && nodesNamed(node, DOES_MORE).length === 0;
    return isConstant && node.firstChild?.name === "VariableName" ? names : undefined;
  };
  // What cannot be read here stays whole, for Python to judge.
  const pieces = isReadable(source)
    ? childrenOf(root).map((node) => ({ source: textOf(node), defines: definedBy(node) }))
    : [{ source }];
  last = { source, pieces };
  return pieces;
}
