import { exceptionDue } from "../../model/expectations.ts";
import type { Failure } from "../../model/failure.ts";
import { isFoundIn } from "../../model/patterns.ts";
import type { Raised } from "../../runners/protocol.ts";
import { clipped } from "../../support/wording.ts";
import { shown, traceOf } from "../explain/evidence.ts";
import { explainRaised, notRaised } from "../explain/raised.ts";
import type { Demand, Oracle } from "./oracle.ts";
import { describePattern } from "./text.ts";

/** A step raises what it must, with the right message, and otherwise nothing. */
export const exceptionOracle: Oracle = (step, { error, value }, { subject, submission }) => {
  const due = exceptionDue(step);
  if (error?.check) return explainCheck(error.check, error.message, subject);
  if (error) {
    const isDue =
      due !== undefined && (step.raisesExactly ? !error.missing && error.type === due : isA(error, due));
    if (!isDue) return explainRaised(error, subject, submission, due);
    const expected = unmetMessage(step, error);
    if (expected === undefined) return undefined;
    const reason = `${subject} raised ${clipped(error.type, 80)}, as it must, but with the wrong message.`;
    const advice = adviceOnMessage(error.message, due);
    const trace = traceOf(error.frames, submission);
    return {
      kind: "exception",
      reason,
      advice,
      expected,
      actual: shown(error.message),
      trace,
      stream: "message",
      code: [],
    };
  }
  if (due === undefined) return undefined;
  return notRaised(subject, due, value == null ? undefined : `no exception; it gave ${shown(value)}`);
};

/** The drivers send no more of a message. */
const LONGEST_MESSAGE = 1000;

function adviceOnMessage(message: string, due: string): string | undefined {
  if (message === "") return `Give the message in brackets: raise ${due}("…").`;
  return message.length < LONGEST_MESSAGE
    ? undefined
    : "Only the first 1,000 characters of a message are read.";
}

/** The message that was due, if the exception has another. */
function unmetMessage(step: Demand, { type, message: text }: Raised): string | undefined {
  const { message, messageContaining, messageMatching, matchCase } = step;
  // Python puts the message of a KeyError in quotes.
  const isKey = type === "KeyError" && /^(['"]).*\1$/s.test(text) && text.slice(1, -1) === message;
  if (message !== undefined && message !== text && !isKey) return shown(message);
  if (messageContaining !== undefined && !text.includes(messageContaining))
    return `a message that includes ${shown(messageContaining)}`;
  if (messageMatching !== undefined && !isFoundIn(text, messageMatching, { matchCase }))
    return describePattern("a message", messageMatching, matchCase);
  return undefined;
}

function explainCheck(
  { source, values }: NonNullable<Raised["check"]>,
  message: string,
  subject: string,
): Failure {
  return {
    kind: "value",
    reason: `${subject} did not pass a check.`,
    advice: message || undefined,
    expected: source,
    actual: /^(False|None)$/.test(values) ? values : `${values}, which is false`,
    code: [],
  };
}

function isA({ type, bases, missing }: Raised, name: string): boolean {
  // A method that is not there has refused nothing.
  return !missing && (name === type || /^(Base)?Exception$/.test(name) || bases?.includes(name) === true);
}
