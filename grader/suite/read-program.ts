import type { ScriptCase, Turn } from "../model/assignment.ts";
import type { Report } from "./problem.ts";
import { ofScalar, readExpectations, reportClash } from "./read-expectations.ts";
import { readFragment, readLines, readPattern, readText } from "./read-expected.ts";
import { child, itemsOf, textOf, type YamlNode } from "./yaml/tree.ts";

type Program = Pick<ScriptCase, "stdin" | "args" | "dialogue" | "endsWaiting" | "writes" | "exit" | "prints">;

/** What a case with `script` gives its program, and what it expects of it. */
export function readProgram(node: YamlNode, report: Report): Program {
  reportClash(node, ["stdin", "dialogue"], report);
  const turns = itemsOf(child(node, "dialogue"));
  const dialogue = turns.map((turn, index) => readTurn(turn, index === turns.length - 1, report));
  const replies = dialogue.map(({ reply }) => (reply === undefined ? "" : `${reply}\n`)).join("");
  const args = child(node, "args");
  const exit = textOf(child(node, "exit"));
  // A status is something that only a program which has ended can have.
  const endsWaiting = dialogue.length > 0 && dialogue.at(-1)?.reply === undefined && exit === undefined;
  return {
    stdin: ofScalar(readLines)(node, "stdin", report) ?? replies,
    ...readExpectations(node, report),
    args: args && itemsOf(args).map((item) => textOf(item) ?? ""),
    dialogue: dialogue.length > 0 ? dialogue : undefined,
    endsWaiting: endsWaiting || undefined,
    writes: readFiles(child(node, "writes"), report),
    exit: exit === undefined || exit === "nonzero" ? exit : Number(exit),
  };
}

/** The text of each file under `files` or `writes`, exactly as it is written. */
export function readFiles(node: YamlNode | undefined, report: Report): Record<string, string> | undefined {
  if (node?.kind !== "map") return undefined;
  for (const { node: text } of node.entries) if (text.kind === "scalar") readFragment(text, report);
  return Object.fromEntries(node.entries.map(({ key, node: text }) => [key, textOf(text) ?? ""]));
}

function readTurn(node: YamlNode, isLast: boolean, report: Report): Turn {
  reportClash(node, ["prompt", "prompt-matching"], report);
  const reply = ofScalar(readText)(node, "reply", report);
  if (reply === undefined && !isLast) {
    const fix = 'Add "reply", or "" for an empty line. To expect more text, put it in the next prompt.';
    report({ at: node.at, message: 'Only the last turn of a dialogue can do without a "reply".', fix });
  } else if (reply?.includes("\n")) {
    report({ at: node.at, message: "A reply is one line.", fix: "Give each line a turn of its own." });
  }
  const prompt = ofScalar(readFragment)(node, "prompt", report);
  return { prompt, promptMatching: ofScalar(readPattern)(node, "prompt-matching", report), reply };
}
