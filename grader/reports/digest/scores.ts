// The score table's facts and sentences, shared by every format.

import { priced } from "../../model/cause-costs.ts";
import { maximumOf, pointsToCome, rounded, total } from "../../model/points.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { heldText } from "../../policy/holds.ts";
import { counted } from "../../support/wording.ts";

/** Points to at most two decimals. */
export const pointsText = (points: number): string => String(rounded(points));

/** "+2", "-0.5" */
export const signedText = (points: number): string => `${points > 0 ? "+" : ""}${pointsText(points)}`;

/** "7.5 / 10" */
export function scoreText({ score, maxScore }: { score: number; maxScore: number }): string {
  return `${pointsText(score)} / ${pointsText(maxScore)}`;
}

/** A section's title, which says if it is extra credit. */
export const sectionTitle = ({ title, extraCredit }: Pick<SectionResult, "title" | "extraCredit">): string =>
  extraCredit && !/extra credit/i.test(title) ? `${title} (extra credit)` : title;

/** Whether a case cost points. One of weight 0 never does. */
export const lostPoints = ({ status, points }: CaseResult): boolean => status !== "passed" && points > 0;

/**
 * `blocked`: it lost most of its points, and all its failures that can be seen come from another method, or from a file that did not load.
 * `hidden`: it has only hidden cases, which were not run.
 */
export function standingOf(section: SectionResult): "passed" | "failed" | "blocked" | "hidden" | "unmarked" {
  if (section.byHand)
    return !section.byHand.marked ? "unmarked" : section.score < section.maxScore ? "failed" : "passed";
  if (section.maxScore === 0 && section.withheld > 0) return "hidden";
  const lost = section.cases.filter(lostPoints);
  if (lost.length === 0) return "passed";
  const shown = lost.filter(({ failure }) => failure);
  const isMostlyLost = section.score < section.maxScore / 2;
  return isMostlyLost &&
    shown.length > 0 &&
    shown.every(({ blockedBy, failure }) => blockedBy || failure?.kind === "load")
    ? "blocked"
    : "failed";
}

/** How many of a section's scored cases passed: "4 of 5". */
export function passedText(section: SectionResult): string {
  if (section.byHand) return "by hand";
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

/** "92% of what can be checked here", where hidden cases hold the rest and so leave an odd maximum. */
export function shareText({ score, maxScore, sections }: Result): string | undefined {
  if (maxScore === 0 || sections.every(({ withheld }) => withheld === 0)) return undefined;
  return `${Math.floor(rounded((100 * score) / maxScore))}% of what can be checked here`;
}

/** "blocked by Ship.is_sunk", for a section whose standing is `blocked`. */
export function blockedText({ cases }: SectionResult): string {
  const name = cases.find(({ blockedBy }) => blockedBy)?.blockedBy?.name;
  return name ? `blocked by ${name}` : "blocked";
}

/** The heading over the edit that staff had the code graded with. */
export const MENDED = "Your code was graded with this edit";

/** The rules of a section that lost points: "refuses a square off the board: 1.5 / 2.5". */
export function rulesLost({ rules = [] }: SectionResult): string[] {
  return rules
    .filter(({ score, maxScore }) => score < maxScore)
    .map((rule) => `${rule.title}: ${scoreText(rule)}`);
}

/** The sentences that go under the score. None may contradict it, whatever staff have decided. */
export function scoreRemarks(result: Result): string[] {
  const cases = result.sections.flatMap((section) => section.cases);
  const hidden = cases.filter((outcome) => outcome.hidden);
  const withheld = result.sections.reduce((sum, section) => sum + section.withheld, 0);
  const unscored = cases.filter(({ points }) => points === 0).length;
  const toCome = pointsToCome(result);
  const remarks = [
    ...originOfScore(result, cases, withheld),
    ...extraCreditOf(result),
    ...nextLetter(result),
  ];
  const held = heldText(result);
  if (held) remarks.push(held);
  if (toCome > 0)
    remarks.push(
      `${pointsText(toCome)} ${toCome === 1 ? "point is" : "points are"} still to come, when staff have marked by hand.`,
    );
  if (hidden.length > 0) {
    const passed = hidden.filter(({ status }) => status === "passed").length;
    remarks.push(`The check includes ${counted(hidden.length, "hidden case")}, of which ${passed} passed.`);
  }
  if (withheld > 0)
    remarks.push(
      `Not counted here: ${counted(withheld, "hidden case")} that the course will also run. The rest of the points are theirs.`,
    );
  if (unscored > 0) remarks.push(`${counted(unscored, "case is", "cases are")} run but not scored.`);
  return remarks;
}

function originOfScore(result: Result, cases: readonly CaseResult[], withheld: number): string[] {
  const { score, maxScore, caseScore, sections } = result;
  const earned = pointsText(caseScore);
  const isBan = result.violations.some(
    ({ rule, severity }) => severity === "zero" && !rule.startsWith("missing-"),
  );
  const breach = isBan ? "A banned feature" : "An unmet requirement";
  if (isZeroed(result) && score === 0)
    return [
      `${breach} makes the grade 0. The cases alone earned ${scoreText({ score: caseScore, maxScore })}.`,
    ];
  if (isZeroed(result))
    return [
      `The cases earned ${earned}, and ${breach.toLowerCase()} was found. Course staff decided the grade.`,
    ];
  const marks = total(sections, ({ byHand, score }) => (byHand ? score : 0));
  const isAdjusted =
    Boolean(result.adjustments?.length) && score !== caseScore && score !== rounded(caseScore + marks);
  if (isAdjusted)
    return cases.length > 0 ? [`The cases earned ${earned} before the adjustments by course staff.`] : [];
  if (cases.length === 0 || cases.some(lostPoints)) {
    const required = sections.flatMap((section) => (section.extraCredit ? [] : section.cases));
    const isDone = required.length > 0 && !required.some(lostPoints);
    return isDone ? ["Well done: only extra credit is left among the cases that were run."] : [];
  }
  const every = `every ${cases.every(({ status }) => status === "passed") ? "" : "scored "}case`;
  return [
    withheld === 0 && score >= maxScore && !heldText(result)
      ? `Full marks: ${every} that was run passes.`
      : `Well done: ${every} that was run passes.`,
  ];
}

function extraCreditOf({ sections }: Result): string[] {
  const extra = sections.filter(({ extraCredit }) => extraCredit);
  const [score, maxScore] = [total(extra, (one) => one.score), total(extra, (one) => one.maxScore)];
  return maxScore > 0
    ? [`Extra credit, which is not in the maximum: ${scoreText({ score, maxScore })}.`]
    : [];
}

/** The assignment and the submission, in a line. */
export const titleOf = ({ title, submission }: Result): string => `${title} · ${submission}`;

/** What it takes to reproduce the result. */
export function provenance({ runtime, seed, whitespace, graderVersion, casesVersion }: Result): string {
  const name = { python: "Python", "embedded-python": "embedded Python", node: "Node" }[runtime.name];
  const cases = casesVersion ? `cases ${casesVersion}, ` : "";
  return `Shipshape ${graderVersion}, ${cases}${name} ${runtime.version}, seed ${seed}, whitespace ${whitespace}`;
}

function hasEveryTier({ tiers, sections }: Result): boolean {
  return tiers.length > 0 && tiers.every((tier) => sections.some((section) => section.tier === tier));
}

function nextLetter(result: Result): string[] {
  const { tiers, letter, sections } = result;
  const unfinishedIn = (tier: string): SectionResult[] =>
    sections.filter((section) => section.tier === tier && section.cases.some(lostPoints));
  const next = tiers.find((tier) => unfinishedIn(tier).length > 0);
  // Staff or a ban may have given another letter than the cases do.
  const isByCases =
    next !== undefined && (tiers[tiers.indexOf(next) - 1] ?? null) === letter && !isZeroed(result);
  if (!isByCases || !hasEveryTier(result)) return [];
  const unfinished = unfinishedIn(next);
  const titles = unfinished.map(({ title }) => title).join(", ");
  return [`A letter needs every case of its tier and the tiers below. For ${next}, fix: ${titles}.`];
}

/** A result with only these sections, and their totals and causes. */
export function withSections(result: Result, sections: SectionResult[]): Result {
  const caseScore = total(sections, ({ score }) => score);
  const maxScore = maximumOf(sections);
  const causes = priced(result.causes, { sections });
  return { ...result, sections, causes, caseScore, maxScore, score: isZeroed(result) ? 0 : caseScore };
}
