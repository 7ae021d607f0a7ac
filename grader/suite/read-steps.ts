import type { Step, StepsCase } from "../model/assignment.ts";
import { EXPECTATIONS, expectationsOn, expects, keyOf } from "../model/expectations.ts";
import type { Statement } from "../model/statement.ts";
import { callNamer } from "./calls.ts";
import { PythonSyntaxError, parseStatement } from "./parse-statement.ts";
import type { Report } from "./problem.ts";
import { READERS } from "./read-expected.ts";
import { child, isBlank, itemsOf, type YamlNode, type YamlScalar } from "./yaml/tree.ts";

/** The steps of one case, and the other ways of its `either`. */
export function readWays(nodes: readonly YamlNode[], report: Report): Pick<StepsCase, "steps" | "either"> {
  const last = nodes.at(-1);
  const ways = itemsOf(child(last, "either")).map(itemsOf);
  const shared = child(last, "either") ? nodes.slice(0, -1) : nodes;
  for (const { at } of [...shared, ...ways.flat()].filter((node) => child(node, "either"))) {
    report({
      at,
      message: 'Only the last step of a case can be "either".',
      fix: "Move what follows into each of its lists.",
    });
  }
  if (ways.length > 0 && last?.kind === "map")
    reportClash(
      last,
      ["either", ...last.entries.map(({ key }) => key).filter((key) => key !== "either")],
      report,
    );
  const before = readSteps(shared, report);
  const [first = [], ...others] = ways.map((way) => {
    // Each way needs the shared steps to know what its variables are, but their problems are reported once.
    const own = readSteps([...shared, ...way], () => {}).slice(before.length);
    if (readSteps(way, report).length === way.length && way[0] && !own.some((step) => expects(step))) {
      report({
        at: way[0].at,
        message: 'This list of "either" expects nothing.',
        fix: 'Add "returns", "prints" or "raises" to a step.',
      });
    }
    return own;
  });
  return {
    steps: [...before, ...first],
    either: others.length > 0 ? { after: before.length, others } : undefined,
  };
}

/** A step with a problem is left out. */
function readSteps(nodes: readonly YamlNode[], report: Report): Step[] {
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

/** A step has at most one key from each of these lists. */
const RIVALS = [
  [...expectationsOn("value").map(keyOf).toSpliced(1, 0, "returns-python"), "raises"],
  expectationsOn("output").map(keyOf),
];

function readExpectations(node: YamlNode, report: Report): Partial<Step> {
  if (child(node, "try")) {
    reportClash(node, ["try", "run", "order", ...RIVALS.flat()], report);
    return { setUp: true, isOptional: true };
  }
  for (const keys of RIVALS) reportClash(node, keys, report);
  const read = expectationsOn().map((name) => [
    name,
    READERS[EXPECTATIONS[name].form](node, keyOf(name), report),
  ]);
  return Object.fromEntries(read);
}

function reportClash(node: YamlNode, keys: readonly string[], report: Report): void {
  const [first, second] = keys.filter((key) => child(node, key));
  const at = second && child(node, second)?.at;
  if (at)
    report({ at, message: `A step cannot have both "${first}" and "${second}".`, fix: "Keep one of them." });
}
