import type { Answer, Stop } from "../runners/protocol.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { explainStop } from "./explain/stop.ts";

const NO_ANSWER: Stop = { reason: "crash", during: "step", detail: "it gave no answer" };

/** The verdict on a case that was cut short in `subject`, at the last line of `code`. */
export function stoppedVerdict(
  context: RunContext,
  trial: Trial,
  { stop = NO_ANSWER }: Answer,
  subject: string,
  code: string[],
): Verdict {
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
