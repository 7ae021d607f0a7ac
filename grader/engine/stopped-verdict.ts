import type { Stop } from "../runners/protocol.ts";
import type { RunContext, Trial, Verdict } from "./context.ts";
import { explainStop } from "./explain/stop.ts";

/** The verdict on a case that was cut short in `subject`, at the last line of `code`. */
export function stoppedVerdict(
  context: RunContext,
  trial: Trial,
  stop: Stop,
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
