// A judged case as the tools write it: squares as Python has them, and each shot of a tree with its outcome.
import { Scalar } from "yaml";
import { type CaseKeys, Verbatim } from "../authoring/yaml/case-yaml.ts";
import { parseTreeKey, type Tree } from "./judges/bots/tree.ts";
import { type Fleet, type Square, showSquare, showSquares } from "./rules/board.ts";
import { fire, type History } from "./rules/history.ts";

interface Options {
  fleet?: Fleet;
  fleets?: readonly Fleet[];
  shots?: readonly Square[];
  sizes?: readonly number[];
  tree?: Tree;
  [other: string]: unknown;
}

/** The `judge` and `with` of a case. */
export function judgedCase(judge: string, options: Options): CaseKeys {
  const { fleet, fleets, shots, sizes, tree } = options;
  return {
    judge,
    with: {
      ...options,
      fleet: fleet?.map(squareList),
      fleets: fleets?.map((one) => one.map(squareList)),
      shots: shots && squareList(shots),
      sizes: sizes && new Verbatim(`[${sizes.join(", ")}]`),
      tree: fleet && tree && branches(fleet, tree, []),
    },
  };
}

/** Ten to a line. */
const squareList = (squares: readonly Square[]): Verbatim =>
  new Verbatim(showSquares(squares).replaceAll(/((?:\([^)]*\), ){9}\([^)]*\),) /g, "$1\n"));

function branches(fleet: Fleet, tree: Tree, history: History): Map<unknown, unknown> {
  return new Map(
    Object.entries(tree).map(([key, branch]): [unknown, unknown] => {
      const square = parseTreeKey(key);
      if (!square) throw new TypeError(`A tree's key must be a square, not ${key}.`);
      const after = fire(fleet, history, square);
      const noted = (value: unknown): Scalar =>
        Object.assign(new Scalar(value), { comment: ` ${after.at(-1)?.[1].toLowerCase()}` });
      const next = branches(fleet, branch ?? {}, after);
      return next.size > 0 ? [noted(showSquare(square)), next] : [showSquare(square), noted(null)];
    }),
  );
}
