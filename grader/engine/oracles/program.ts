import type { Turn } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import type { StepAnswer } from "../../runners/protocol.ts";
import { toBytes, toText } from "../../support/files.ts";
import { counted } from "../../support/wording.ts";
import { shown } from "../explain/evidence.ts";
import type { Demand, Oracle, Setting } from "./oracle.ts";
import { checkText } from "./text.ts";

/** A program says the right thing before it reads each reply. */
export const dialogueOracle: Oracle = (step, { output = "", program }, setting) => {
  if (!step.dialogue || !program) return undefined;
  const bytes = toBytes(output);
  const { reads } = program;
  for (const [index, turn] of step.dialogue.entries()) {
    const end = turn.reply === undefined ? undefined : reads[index];
    const said = toText(bytes.subarray(reads[index - 1] ?? 0, end));
    if (turn.reply !== undefined && end === undefined) {
      const reason = `${setting.subject} ended after reading ${counted(reads.length, "line")}, but it must go on and read ${shown(turn.reply)}.`;
      return { kind: "output", reason, expected: turn.prompt, actual: said, code: [], stream: "dialogue" };
    }
    const due = { containing: turn.prompt, matching: turn.promptMatching, matchCase: step.matchCase };
    const failure = checkText(due, said, `${setting.subject} prints ${when(step.dialogue, index)}`, setting);
    if (failure) return { ...failure, stream: "dialogue" };
  }
  return undefined;
};

function when(dialogue: readonly Turn[], index: number): string {
  const previous = dialogue[index - 1]?.reply;
  return previous === undefined ? "before it first reads" : `after reply ${index}, ${shown(previous)},`;
}

/** A program writes the right text to standard error and to its files, and ends with the right status. */
export const programOracle: Oracle = (step, { program }, setting) => {
  if (!program) return undefined;
  const { stderr, stderrContaining, stderrMatching, matchCase } = step;
  const due = { exact: stderr, containing: stderrContaining, matching: stderrMatching, matchCase };
  const failure = checkText(due, program.stderr, `${setting.subject} writes to standard error`, setting);
  if (!failure) return checkFiles(step, program, setting) ?? checkStatus(step, program, setting);
  const advice = program.stderr === "" ? "To write there, use print(message, file=sys.stderr)." : undefined;
  return { ...failure, advice, stream: "stderr" };
};

type Program = NonNullable<StepAnswer["program"]>;

function checkFiles({ writes = {} }: Demand, { written }: Program, setting: Setting): Failure | undefined {
  for (const [index, [path, text]] of Object.entries(writes).entries()) {
    const actual = written[index];
    if (typeof actual !== "string") {
      const advice = `Open it with exactly this name and the mode "w", in the folder where the program runs.`;
      return {
        kind: "value",
        reason: `${setting.subject} did not write ${path}.`,
        advice,
        code: [],
        stream: "file",
      };
    }
    const failure = checkText(
      { exact: text.replaceAll("\r\n", "\n") },
      actual,
      `${setting.subject} writes to ${path}`,
      setting,
    );
    if (failure) return { ...failure, stream: "file" };
  }
  return undefined;
}

function checkStatus({ exit }: Demand, { status }: Program, { subject }: Setting): Failure | undefined {
  if (exit === undefined || exit === status || (exit === "nonzero" && status !== 0)) return undefined;
  return {
    kind: "value",
    reason: `${subject} ended with the wrong exit status.`,
    advice: `A program that runs to its end has status 0, which means success. sys.exit(n) ends it with status n.`,
    expected: exit === "nonzero" ? "any status but 0" : `status ${exit}`,
    actual: `status ${status}`,
    code: [],
  };
}
