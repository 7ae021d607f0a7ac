import type { Assignment, Case, Section } from "../model/assignment.ts";
import type { CaseResult } from "../model/result.ts";
import { isFunctionOf } from "./call-names.ts";
import type { Verdict } from "./context.ts";

type Blocker = CaseResult["blockedBy"];

/** The verdicts in a section that put the fault on a method. */
type Witnesses = (section: Section, name: string) => Verdict[];

/**
 * The method of another section that kept a case from running, if there is one.
 * That section must fail in the same way. If it does not, this section's method most likely led the other astray.
 */
export function blockerOf(
  { sections }: Assignment,
  section: Section,
  testCase: Case,
  verdicts: ReadonlyMap<Case, Verdict>,
): Blocker {
  const verdict = verdicts.get(testCase);
  const name = verdict?.culprit;
  if (!verdict || name === undefined) return undefined;

  // A public case must read the same whether or not the hidden ones ran.
  const witnesses: Witnesses = ({ cases }, method) =>
    cases
      .filter((other) => testCase.hidden || !other.hidden)
      .flatMap((other) => verdicts.get(other) ?? [])
      .filter(({ culprit }) => culprit === method);
  const helper = crashedHelper(verdict, sections, witnesses);
  if (helper) return section.covers.includes(helper.name) ? undefined : helper;
  if (section.covers.includes(name)) return undefined;

  const failsAlike = (witness: Verdict): boolean => symptomOf(witness) === symptomOf(verdict);
  const wasNotRun = ({ cases }: Section): boolean => cases.every((other) => !verdicts.has(other));
  const owner = sections.find(
    (other) => other.covers.includes(name) && (witnesses(other, name).some(failsAlike) || wasNotRun(other)),
  );
  return owner && { name, section: owner.id };
}

/** A tested method that the student's own code called, and that crashed there as it does in its own section. */
function crashedHelper(verdict: Verdict, sections: readonly Section[], witnesses: Witnesses): Blocker {
  for (const name of crashSitesOf(verdict, sections).filter((site) => site !== verdict.culprit)) {
    const crashesAlike = (witness: Verdict): boolean =>
      witness.failure?.trace
        ? symptomOf(witness) === symptomOf(verdict) && crashSitesOf(witness, sections).includes(name)
        : witness.status === "error" && isFunctionOf(name, verdict.failure?.failedCall);
    const owner = sections.find(
      (other) => other.covers.includes(name) && witnesses(other, name).some(crashesAlike),
    );
    if (owner) return { name, section: owner.id };
  }
  return undefined;
}

/** The innermost tested method that an exception came from. A frame names no class, so several may fit. */
function crashSitesOf(verdict: Verdict, sections: readonly Section[]): string[] {
  const { failure } = verdict;
  if (failure?.kind !== "exception") return [];
  const tested = sections.flatMap(({ covers }) => covers);
  const entered = [...(failure.trace ?? []).map((frame) => frame.function), failure.failedCall];
  const sites = entered.map((one) => tested.filter((name) => isFunctionOf(name, one)));
  return sites.findLast(({ length }) => length > 0) ?? [];
}

function symptomOf({ failure }: Verdict): string {
  // Where a loop happens to be stopped, and by which limit, says nothing about its cause.
  if (failure?.stop) return "stopped";
  const place = failure?.trace?.at(-1);
  return `${failure?.kind} ${place?.file}:${place?.line}`;
}
