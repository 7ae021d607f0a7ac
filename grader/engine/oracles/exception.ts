import { exceptionDue } from "../../model/expectations.ts";
import type { Raised } from "../../runners/protocol.ts";
import { shown, withArticle } from "../explain/evidence.ts";
import { explainRaised } from "../explain/raised.ts";
import type { Oracle } from "./oracle.ts";

/** A step raises what it must, and otherwise nothing. */
export const exceptionOracle: Oracle = (step, { error, value }, { subject, submission }) => {
  const due = exceptionDue(step);
  if (error)
    return due !== undefined && isA(error, due) ? undefined : explainRaised(error, subject, submission, due);
  if (due === undefined) return undefined;
  return {
    kind: "no-exception",
    reason: `${subject} accepted this call, but it must raise ${withArticle(due)}.`,
    expected: due,
    actual: `no exception${value == null ? "" : `; it gave ${shown(value)}`}`,
    code: [],
  };
};

function isA({ type, bases, missing }: Raised, name: string): boolean {
  // A method that is not there has refused nothing.
  return !missing && (name === type || name === "Exception" || bases?.includes(name) === true);
}
