import type { Failure } from "../../model/failure.ts";
import type { Raised } from "../../runners/protocol.ts";
import { callsOf, isFunctionOf } from "../call-names.ts";
import type { Demand } from "../oracles/oracle.ts";
import { withArticle } from "./evidence.ts";
import { askedForMore } from "./raised.ts";

const PLAIN_TYPES = /^(str|int|float|bool|list|tuple|dict|set|bytes|generator)$/;

/** Rewords the failure for an exception that the case's own code or input led to, and not a line of the student's. */
export function withCaseInMind(failure: Failure, step: Demand, error: Raised, subject: string): Failure {
  const { name, owner = "" } = error.missing ?? {};
  if (PLAIN_TYPES.test(owner)) {
    const reason = `An earlier call returned ${withArticle(owner)}, which has no ${name}.`;
    return { ...failure, reason, advice: "Check what kind of value the handout asks for." };
  }
  if (failure.kind !== "exception" || failure.expected !== undefined) return failure;
  if (error.type === "EOFError" && step.stdin !== undefined) return { ...failure, ...askedForMore(subject) };
  const isWrongCall =
    /^\S+ takes no arguments/.test(error.message) ||
    callsOf(step).some((call) => isFunctionOf(call, failure.failedCall));
  if (!step.isIndirect || error.frames.length > 0 || isWrongCall) return failure;
  if (error.type === "AssertionError")
    return { ...failure, reason: `${subject} did not pass a check.`, advice: undefined };
  const advice = /NoneType/.test(error.message)
    ? "Check that every path through the function returns something other than None."
    : "Check what kind of value the handout asks for.";
  return {
    ...failure,
    reason: `The case could not use what ${subject} gave it.`,
    advice,
    failedCall: undefined,
  };
}
