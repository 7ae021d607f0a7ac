import type { Assignment, Case, Section } from "../suite/assignment.ts";
import type { Verdict } from "./context.ts";
import type { CaseResult } from "./result.ts";

/**
 * The method of another section that kept a case from running, if there is one.
 * That section must fail in the same way. If it does not, this section's method most likely led the other astray.
 */
export function blockerOf(
  { sections }: Assignment,
  section: Section,
  testCase: Case,
  verdicts: ReadonlyMap<Case, Verdict>,
): CaseResult["blockedBy"] {
  const verdict = verdicts.get(testCase);
  const name = verdict?.culprit;
  if (!verdict || name === undefined || section.covers.includes(name)) return undefined;

  const failsAlike = (other: Case): boolean => {
    const witness = verdicts.get(other);
    // A public case must read the same whether or not the hidden ones ran.
    return (
      witness?.culprit === name &&
      (testCase.hidden || !other.hidden) &&
      symptomOf(witness) === symptomOf(verdict)
    );
  };
  const wasNotRun = ({ cases }: Section): boolean => cases.every((other) => !verdicts.has(other));
  const owner = sections.find(
    (other) => other.covers.includes(name) && (other.cases.some(failsAlike) || wasNotRun(other)),
  );
  return owner && { name, section: owner.id };
}

function symptomOf({ failure }: Verdict): string {
  // Where a loop happens to be stopped, and by which limit, says nothing about its cause.
  if (failure?.stop) return "stopped";
  const place = failure?.trace?.at(-1);
  return `${failure?.kind} ${place?.file}:${place?.line}`;
}
