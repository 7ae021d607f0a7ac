// The score table's facts and sentences, shared by every format.
import { rounded, total } from "../../model/points.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { counted } from "../../support/wording.ts";

/** Points to at most two decimals. */
export const pointsText = (points: number): string => String(rounded(points));

/** "7.5 / 10" */
export function scoreText({ score, maxScore }: { score: number; maxScore: number }): string {
  return `${pointsText(score)} / ${pointsText(maxScore)}`;
}

/** Whether a case cost points. One of weight 0 never does. */
export const lostPoints = ({ status, points }: CaseResult): boolean => status !== "passed" && points > 0;

/**
 * `blocked`: all its failures that can be seen come from another method, or from a file that did not load.
 * `hidden`: it has only hidden cases, which were not run.
 */
export function standingOf(section: SectionResult): "passed" | "failed" | "blocked" | "hidden" {
  if (section.maxScore === 0 && section.withheld > 0) return "hidden";
  const lost = section.cases.filter(lostPoints);
  if (lost.length === 0) return "passed";
  const shown = lost.filter(({ failure }) => failure);
  return shown.length > 0 && shown.every(({ blockedBy, failure }) => blockedBy || failure?.kind === "load")
    ? "blocked"
    : "failed";
}

/** How many of a section's scored cases passed: "4 of 5". */
export function passedText(section: SectionResult): string {
  const scored = section.cases.filter(({ points }) => points > 0);
  return `${scored.filter(({ status }) => status === "passed").length} of ${scored.length}`;
}

/** Whether a banned feature made the grade 0. */
export const isZeroed = (result: Result): boolean =>
  result.violations.some(({ severity }) => severity === "zero");

/** "Letter: B", or nothing where there are no tiers or only some of them were checked. */
export function letterText(result: Result): string | undefined {
  const { letter, tiers, sections } = result;
  if (letter === null) return hasEveryTier(result) ? "No letter" : undefined;
  const needed = tiers.slice(0, tiers.indexOf(letter) + 1);
  const isOpen = sections.some(({ tier = "", withheld }) => withheld > 0 && needed.includes(tier));
  return `Letter: ${letter}${isOpen ? ", if the hidden cases pass" : ""}`;
}

/** The sentences that go under the score. */
export function scoreRemarks(result: Result): string[] {
  const cases = result.sections.flatMap((section) => section.cases);
  const hidden = cases.filter((outcome) => outcome.hidden);
  const withheld = result.sections.reduce((sum, section) => sum + section.withheld, 0);
  const unscored = cases.filter(({ points }) => points === 0).length;
  const remarks: string[] = [];
  if (isZeroed(result)) {
    const earned = scoreText({ score: result.caseScore, maxScore: result.maxScore });
    remarks.push(`A banned feature makes the grade 0. The cases alone earned ${earned}.`);
  } else if (result.adjustments?.length) {
    remarks.push(`The cases earned ${pointsText(result.caseScore)} before the adjustments by course staff.`);
  } else if (hasEveryTier(result)) remarks.push(...nextLetter(result));
  if (hidden.length > 0) {
    const passed = hidden.filter(({ status }) => status === "passed").length;
    remarks.push(`The score includes ${counted(hidden.length, "hidden case")}, of which ${passed} passed.`);
  }
  if (withheld > 0) {
    remarks.push(`Not counted here: ${counted(withheld, "hidden case")} that the course will also run.`);
  }
  if (unscored > 0) remarks.push(`${counted(unscored, "case is", "cases are")} run but not scored.`);
  return remarks;
}

/** The assignment and the submission, in a line. */
export const titleOf = ({ title, submission }: Result): string => `${title} · ${submission}`;

/** What it takes to reproduce the result. */
export function provenance({ runtime, seed, whitespace, graderVersion }: Result): string {
  const name = { python: "Python", "embedded-python": "embedded Python", node: "Node" }[runtime.name];
  return `Shipshape ${graderVersion}, ${name} ${runtime.version}, seed ${seed}, whitespace ${whitespace}`;
}

function hasEveryTier({ tiers, sections }: Result): boolean {
  return tiers.length > 0 && tiers.every((tier) => sections.some((section) => section.tier === tier));
}

function nextLetter({ tiers, letter, sections }: Result): string[] {
  const next = tiers[letter === null ? 0 : tiers.indexOf(letter) + 1];
  const unfinished = sections.filter((section) => section.tier === next && section.cases.some(lostPoints));
  if (next === undefined || unfinished.length === 0) return [];
  const titles = unfinished.map(({ title }) => title).join(", ");
  return [`A letter needs every case of its tier and the tiers below. For ${next}, fix: ${titles}.`];
}

/** A result with only these sections, and their totals. */
export function withSections(result: Result, sections: SectionResult[]): Result {
  const caseScore = total(sections, ({ score }) => score);
  const maxScore = total(sections, (section) => section.maxScore);
  return { ...result, sections, caseScore, maxScore, score: isZeroed(result) ? 0 : caseScore };
}

/** The title and the items of the list of staff's decisions. */
export function adjustmentsOf({ adjustments = [] }: Result): [string, string[]] {
  return ["Adjustments by course staff", adjustments.map((one) => `${one.description}: ${one.reason}`)];
}
