import type { Step } from "../model/assignment.ts";
import type { Statement } from "../model/statement.ts";
import { callNamer } from "./calls.ts";
import { PythonSyntaxError, parseStatement } from "./parse-statement.ts";
import type { Report } from "./problem.ts";
import { readFragment, readLines, readPattern, readReturns, readReturnsPython } from "./read-expected.ts";
import { child, isBlank, textOf, type YamlNode, type YamlScalar } from "./yaml/tree.ts";

/** The steps of one case. A step with a problem is left out. */
export function readSteps(nodes: readonly YamlNode[], report: Report): Step[] {
  const nameCalls = callNamer();
  return nodes.flatMap((node): Step[] => {
    const line = node.kind === "scalar" ? node : (child(node, "run") ?? child(node, "try"));
    const statement = line?.kind === "scalar" && !isBlank(line) ? readStatement(line, report) : undefined;
    const expectations = node.kind === "scalar" ? { setUp: true as const } : readExpectations(node, report);
    if (!statement) return [];
    const [calls, ...innerCalls] = nameCalls(statement);
    return [{ statement, calls, ...(innerCalls.length > 0 && { innerCalls }), ...expectations, at: node.at }];
  });
}

/** Whether a step says what must happen, beyond not crashing. */
export function expectsSomething(step: Step): boolean {
  const { returns, returnsMatching, prints, printsContaining, raises } = step;
  return (returns ?? returnsMatching ?? prints ?? printsContaining ?? raises) !== undefined;
}

function readStatement(node: YamlScalar, report: Report): Statement | undefined {
  try {
    return parseStatement(node.text);
  } catch (error) {
    if (!(error instanceof PythonSyntaxError)) throw error;
    const isPlain = node.style === "plain";
    if (isPlain && node.comment !== undefined && /never closed|the end of the line$/.test(error.message)) {
      report({
        at: node.at,
        message: `YAML cut this line at "#", leaving ${node.text}`,
        fix: "Quote the line.",
      });
      return undefined;
    }
    report({
      at: isPlain ? { ...node.at, column: node.at.column + error.offset } : node.at,
      message: `This line cannot be run: ${error.message}.`,
      fix: "A step is one line of Python with only names, calls, attributes, indexes, literals and one =.",
    });
    return undefined;
  }
}

const RESULT_KEYS = ["returns", "returns-python", "returns-matching", "raises"];

function readExpectations(node: YamlNode, report: Report): Partial<Step> {
  const read = <Read>(
    key: string,
    reader: (scalar: YamlScalar, report: Report) => Read,
  ): Read | undefined => {
    const found = child(node, key);
    return found?.kind === "scalar" ? reader(found, report) : undefined;
  };
  if (child(node, "try")) {
    reportClash(node, ["try", "run", "order", "prints", "prints-containing", ...RESULT_KEYS], report);
    return { setUp: true, isOptional: true };
  }
  reportClash(node, RESULT_KEYS, report);
  reportClash(node, ["prints", "prints-containing"], report);

  const returns = child(node, "returns");
  const value = returns ? readReturns(returns, report) : read("returns-python", readReturnsPython);
  const order = child(node, "order");
  if (order && !Array.isArray(value)) {
    report({ at: order.at, message: '"order" needs a "returns" that is a list.', fix: 'Remove "order".' });
  }
  return {
    returns: value === undefined ? undefined : { value, anyOrder: textOf(order) === "any" },
    returnsMatching: read("returns-matching", readPattern),
    prints: read("prints", readLines),
    printsContaining: read("prints-containing", readFragment),
    raises: textOf(child(node, "raises")),
  };
}

function reportClash(node: YamlNode, keys: readonly string[], report: Report): void {
  const [first, second] = keys.filter((key) => child(node, key));
  const at = second && child(node, second)?.at;
  if (at)
    report({ at, message: `A step cannot have both "${first}" and "${second}".`, fix: "Keep one of them." });
}
