import type { Step, StepsCase } from "../model/assignment.ts";
import { expects } from "../model/expectations.ts";
import type { Statement } from "../model/statement.ts";
import { checksSomething } from "../model/ways.ts";
import { PythonSyntaxError, statementOrError } from "../syntax/statement.ts";
import { isReadable, parseStrictly } from "../syntax/tree.ts";
import type { Report } from "./problem.ts";
import { keysOn, RESULT_KEYS, readExpectations, reportClash } from "./read-expectations.ts";
import { readLines } from "./read-expected.ts";
import {
  child,
  isBlank,
  itemsOf,
  textOf,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
} from "./yaml/tree.ts";

const CODE_KEYS = ["try", "run", "assert"];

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
    const own = readSteps(way, report);
    if (own.length === way.length && way[0] && !own.some(checksSomething)) {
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
  return nodes.flatMap((node): Step[] => {
    const key = CODE_KEYS.find((name) => child(node, name));
    const code = key ? child(node, key) : node;
    const statement =
      code?.kind === "scalar" && !isBlank(code) ? readStatement(code, key, report) : undefined;
    const rest = node.kind === "map" ? readKeys(node, report) : { setUp: true as const };
    return statement ? [{ statement, ...rest, at: node.at }] : [];
  });
}

function readKeys(node: YamlMap, report: Report): Partial<Step> {
  reportClash(node, CODE_KEYS, report);
  const typed = child(node, "stdin");
  const common = {
    ...(typed?.kind === "scalar" && { stdin: readLines(typed, report) }),
    ...(node.isRow && { isRow: node.isRow }),
  };
  if (child(node, "try")) {
    reportClash(node, ["try", "order", "within", ...keysOn()], report);
    return { setUp: true, isOptional: true, ...common };
  }
  if (child(node, "assert")) reportClash(node, ["assert", ...RESULT_KEYS], report);
  const expected = readExpectations(node, report);
  const within = expects(expected, "value") ? undefined : textOf(child(node, "within"));
  return { ...expected, ...common, ...(within !== undefined && { within: Number(within) }) };
}

/** A tree where the code is simple enough, and otherwise its text, which Python checks before anything is graded. */
function readStatement(node: YamlScalar, key: string | undefined, report: Report): Statement | undefined {
  const source = node.text.trim();
  const at = node.style === "block" ? { ...node.at, line: node.at.line + 1, column: 1 } : node.at;
  const tree = statementOrError(source);
  const isCut =
    node.style === "plain" && node.comment !== undefined && parseStrictly(source) === source.length;
  if (isCut) {
    report({
      at: node.at,
      message: `YAML cut this line at "#", leaving ${node.text}`,
      fix: "Quote the line.",
    });
    return undefined;
  }
  if (node.isJoined && tree instanceof PythonSyntaxError && !isReadable(source)) {
    report({
      at: node.at,
      message: "Written like this, YAML joins the lines into one.",
      fix: 'Put the code under "|".',
    });
    return undefined;
  }
  if (key === "assert")
    return {
      source: source.includes("\n") ? `assert (${source}\n)` : `assert ${source}`,
      at: { ...at, column: at.column - "assert ".length },
    };
  return tree instanceof PythonSyntaxError ? { source, at } : tree;
}
