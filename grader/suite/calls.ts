import { type Expression, partsOf, type Statement } from "../model/statement.ts";

/**
 * Makes a function that names what each statement of one case calls, outermost first, as `covers` would.
 * It remembers `board = Board(3)`, so that `board.print()` is `Board.print` and not `Ship.print`.
 */
export function callNamer(): (statement: Statement) => string[] {
  const classes = new Map<string, string | undefined>();

  const classOf = (expression: Expression): string | undefined => {
    if (expression.kind === "name") return classes.get(expression.name);
    return expression.kind === "call" && expression.callee.kind === "name"
      ? expression.callee.name
      : undefined;
  };

  const callsIn = (expression: Expression): string[] => {
    const inner = partsOf(expression).flatMap(callsIn);
    if (expression.kind !== "call") return inner;
    const { callee } = expression;
    if (callee.kind === "name") return [callee.name, ...inner];
    if (callee.kind !== "attribute") return inner;
    const owner = classOf(callee.of);
    return [owner ? `${owner}.${callee.name}` : callee.name, ...inner];
  };

  return ({ target, expression }) => {
    if (!expression) return [];
    const calls = callsIn(expression);
    if (target?.kind === "name") classes.set(target.name, classOf(expression));
    return calls;
  };
}
