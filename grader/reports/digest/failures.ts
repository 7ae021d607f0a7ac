// Decides which failures a report explains, so that a cause shared by many cases is shown once.
import type { Failure } from "../../model/failure.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";
import { isSameLoad, type LoadFailure, loadFailuresOf } from "./load-failures.ts";

/** A failure to show in full. */
export interface Explained {
  outcome: CaseResult;
  failure: Failure;
  /** Other cases point to it, so even a short report must show it. */
  isSharedCause: boolean;
}

/** Cases that did not pass for one reason, which takes a sentence and no more. */
export interface Group {
  cases: CaseResult[];
  /** Completes "3 cases ...". */
  predicate: string;
  /** Where the report shows the cause: a section, or a file that did not load. */
  see?: { id: string; title: string };
}

/** What there is to say about one section. */
export interface SectionFailures {
  section: SectionResult;
  /** The most useful first. */
  explained: Explained[];
  groups: Group[];
}

const HIDDEN_ONLY = "did not pass. Hidden cases try the same things as the others, on other data.";
const SAME_REASON = "failed for the same reason as above.";

type Causes = Map<string, { section: SectionResult; explained: Explained }>;

/** The failures of each section in which some case did not pass. */
export function failuresOf(result: Result): SectionFailures[] {
  const causes: Causes = new Map();
  const loads = loadFailuresOf(result);
  const explainsItself = new Map(
    result.sections.filter(({ cases }) => cases.some(isOwnFailure)).map((section) => [section.id, section]),
  );
  return result.sections
    .map((section) => sectionFailures(section, explainsItself, loads, causes))
    .filter(({ explained, groups }) => explained.length + groups.length > 0);
}

/** "3 cases could not run, because ..." */
export function groupText({ cases, predicate }: Group): string {
  const noun = predicate === SAME_REASON ? "more case" : cases[0]?.failure ? "case" : "hidden case";
  return `${counted(cases.length, noun)} ${predicate}`;
}

/** A case's name, with whatever sets it apart from an ordinary one. */
export function caseTitle({ name, hidden, points, failure }: CaseResult): string {
  return `${name}${hidden && failure ? " (hidden)" : ""}${points === 0 ? " (not scored)" : ""}`;
}

/** A hint is about what its case tests, so a case that never got that far has none. */
export function hintOf({ hint, blockedBy, failure }: CaseResult): string | undefined {
  return blockedBy || failure?.kind === "load" || failure?.kind === "missing" ? undefined : hint?.trim();
}

/** Names the method that kept a case from running. */
export const blockedText = (name: string): string => `could not run, because ${name} failed first.`;

function sectionFailures(
  section: SectionResult,
  explainsItself: ReadonlyMap<string, SectionResult>,
  loads: readonly LoadFailure[],
  causes: Causes,
): SectionFailures {
  const explained: Explained[] = [];
  const groups = new Map<string, Group>();
  const group = (outcome: CaseResult, predicate: string, see?: Group["see"]): void => {
    const found = groups.get(predicate) ?? { cases: [], predicate, see };
    found.cases.push(outcome);
    groups.set(predicate, found);
  };
  const unpassed = section.cases.filter(({ status }) => status !== "passed");
  const hidden = unpassed.some(({ failure }) => failure) ? "did not pass either." : HIDDEN_ONLY;
  for (const outcome of unpassed.sort((one, other) => rank(one) - rank(other))) {
    const { failure, blockedBy } = outcome;
    const load = loads.find((one) => failure && isSameLoad(one.failure, failure));
    const home = blockedBy && explainsItself.get(blockedBy.section);
    const cause = causes.get(causeOf(outcome) ?? "");
    if (!failure) group(outcome, hidden);
    else if (load) group(outcome, load.predicate, load);
    else if (outcome.status === "skipped") group(outcome, "did not finish: this section's time was used up.");
    else if (blockedBy && home) group(outcome, blockedText(blockedBy.name), home);
    else if (cause) {
      cause.explained.isSharedCause = true;
      group(outcome, samePredicate(outcome, cause.section, section), cause.section);
    } else {
      const shown = { outcome, failure, isSharedCause: false };
      const key = causeOf(outcome);
      if (key) causes.set(key, { section, explained: shown });
      explained.push(shown);
    }
  }
  return { section, explained, groups: [...groups.values()] };
}

function samePredicate({ blockedBy }: CaseResult, home: SectionResult, here: SectionResult): string {
  if (home === here) return SAME_REASON;
  return blockedBy ? blockedText(blockedBy.name) : `could not run, for the reason shown under ${home.title}.`;
}

function causeOf({ failure, blockedBy }: CaseResult): string | undefined {
  if (blockedBy) return `blocked ${blockedBy.name}`;
  return failure?.kind === "missing" ? failure.reason : undefined;
}

function isOwnFailure({ failure, blockedBy, status }: CaseResult): boolean {
  return failure !== undefined && !blockedBy && status !== "skipped";
}

// A section's own failure says more than a blocked case, and one that costs points more than one that does not.
function rank({ points, blockedBy, hidden, failure }: CaseResult): number {
  return (failure ? 0 : 8) + (points === 0 ? 4 : 0) + (blockedBy ? 2 : 0) + (hidden ? 1 : 0);
}
