import type { Limits } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import type { Submission } from "../../model/submission.ts";
import type { Answer, Stop } from "../../runners/protocol.ts";
import { clipped } from "../../support/wording.ts";
import type { Setting, Trial, Verdict } from "../context.ts";
import { traceOf } from "./evidence.ts";

const NO_ANSWER: Stop = { reason: "crash", during: "step", detail: "it gave no answer" };

/** The verdict on a case that was cut short in `subject`, at the last line of `code`. */
export function stoppedVerdict(
  context: Setting,
  trial: Trial,
  { stop = NO_ANSWER }: Answer,
  subject: string,
  code: string[],
): Verdict & { failure: Failure } {
  const { limits } = context.assignment;
  const { cpuSeconds, isShortened } = trial;
  const wallSeconds = (limits.wallSeconds * cpuSeconds) / limits.cpuSeconds;
  const failure = {
    ...explainStop(stop, subject, { ...limits, cpuSeconds, wallSeconds }, context.submission),
    code,
  };
  if (stop.reason !== "cpu" && stop.reason !== "wall-clock") return { status: "error", failure };
  if (!isShortened) return { status: "timeout", failure };
  const why = `The limit was short, because earlier cases had spent the section's budget of ${limits.sectionSeconds} s.`;
  return { status: "skipped", failure: { ...failure, reason: `${failure.reason} ${why}` } };
}

/** Explains why `subject` was cut short, and names the limit. `limits` are those that the job really had. */
export function explainStop(stop: Stop, subject: string, limits: Limits, submission: Submission): Failure {
  const [what, advice] = wordsFor(stop, limits);
  const trace = traceOf(stop.frames, submission);
  return { kind: "stopped", stop: stop.reason, reason: `${subject} ${what}.`, advice, trace, code: [] };
}

const seconds = (limit: number): string => `${Number(limit.toPrecision(3))} s`;

function wordsFor({ reason, detail }: Stop, limits: Limits): [what: string, advice: string] {
  const aside = detail ? ` (${clipped(detail, 120)})` : "";
  switch (reason) {
    case "cpu":
      if (detail === "tests")
        return [
          "was not reached, since the tests before it took too long in all",
          "Look for work that is too slow.",
        ];
      return [
        `did not finish within the CPU time limit of ${seconds(limits.cpuSeconds)}`,
        "Look for an endless loop, or for work that is too slow.",
      ];
    case "wall-clock":
      if (detail === "sleep")
        return ["kept sleeping and never finished", "Look for an endless loop around the pause."];
      return [
        `was still waiting at the wall-clock limit of ${seconds(limits.wallSeconds)}`,
        "Remove whatever waits for a lock or a thread.",
      ];
    case "memory":
      return [
        `went over the memory limit of ${limits.memoryMegabytes} MB`,
        "Look for a loop that keeps adding to a list or string and never ends.",
      ];
    case "output":
      return [
        `printed more than the output limit of ${limits.outputKilobytes} KB`,
        "Look for a loop that never ends, and that prints or asks for input.",
      ];
    case "value-size":
      return [
        `returned a value over the size limit of ${limits.valueSize} items${aside}`,
        "Return only what the handout asks for.",
      ];
    case "value-depth":
      return [
        `returned a value nested deeper than the depth limit of ${limits.valueDepth} levels${aside}`,
        "Check that you do not append a list to itself.",
      ];
    case "input":
      return [
        "called input(), but nobody is there to type",
        "Work only with the arguments that you are given. Asking the user is the main program's job.",
      ];
    case "exit":
      return [
        `ended the whole program${aside}`,
        "Use return to leave a function, and assert to refuse a call.",
      ];
    case "crash":
      return [`crashed the interpreter${aside}`, "Look for very deep recursion, or for low-level modules."];
  }
}
