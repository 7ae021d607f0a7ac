import { ofCode } from "../../engine/student-tests.ts";
import type { Assignment, Section } from "../../model/assignment.ts";
import { counted } from "../../support/wording.ts";
import type { Charge, Samples } from "./samples.ts";
import type { Settings } from "./settings.ts";

/** How many of a section's cases are hidden. */
export const hiddenCount = ({ cases }: Section): number => cases.filter(({ hidden }) => hidden).length;

/** Whether a sample keeps every point. */
export const hasFullMarks = ({ losses, violations }: Charge): boolean =>
  losses.length === 0 && !violations.some(({ zeroes }) => zeroes);

/** A sentence for each limit that the suite itself breaks. */
export function suiteBreaches(assignment: Assignment, mutants: number, settings: Settings): string[] {
  const { "min-mutants": minMutants = 0, "min-hidden-cases": minHidden = 0 } = settings;
  const breaches = assignment.sections
    .filter((section) => hiddenCount(section) < minHidden)
    .map(
      (section) =>
        `${section.id} has ${counted(hiddenCount(section), "hidden case")}, but needs ${minHidden}.`,
    );
  // Where only students' tests are graded, the faulty versions are the measure.
  if (mutants === 0 && ofCode(assignment).sections.some(({ cases }) => cases.length > 0))
    breaches.push(
      "The solution gives no mutants, so the audit shows nothing. Code under a main guard has mutants only if a case runs that file as its script.",
    );
  else if (mutants < minMutants)
    breaches.push(`The solution gives ${counted(mutants, "mutant")}, but needs ${minMutants}.`);
  return breaches;
}

/** A sentence for each way in which the samples are charged unfairly. */
export function sampleBreaches(
  { names, bugs }: Samples,
  charges: readonly Charge[],
  settings: Settings,
): string[] {
  const named = new Set([
    ...bugs.keys(),
    ...Object.keys(settings["max-cost"] ?? {}),
    ...Object.keys(settings["min-cost"] ?? {}),
    ...(settings["hard-coded"] ?? []),
  ]);
  return [
    ...[...named]
      .filter((name) => !names.includes(name))
      .map((name) => `${name} is listed, but there is no such sample.`),
    ...charges.flatMap((charge) => breachesOf(charge, settings).map((breach) => `${charge.name} ${breach}.`)),
  ];
}

function breachesOf(charge: Charge, settings: Settings): string[] {
  const { name, bug, losses, total, outside, failsPublic } = charge;
  if (charge.isCorrect) return hasFullMarks(charge) ? [] : ["is correct, but does not get full marks"];
  if (settings["hard-coded"]?.includes(name)) {
    if (failsPublic)
      return [
        "fails a public case, so it shows nothing about the hidden ones. If that case is new, add its answers to the sample",
      ];
    return losses.length > 0 ? [] : ["hard-codes the public answers, but no hidden case catches it"];
  }
  if (!bug) return ["is not in samples.yaml, and its name does not start with correct"];
  if (losses.length === 0 && (bug.section || charge.violations.length === 0))
    return ["has a bug, but loses nothing"];

  const { "max-points-outside": maxOutside = Number.POSITIVE_INFINITY } = settings;
  const [maxCost = total, minCost = 0] = [settings["max-cost"]?.[name], settings["min-cost"]?.[name]];
  const lostIn = losses.map(({ section }) => section);
  const breaches = [
    bug.section && !lostIn.includes(bug.section) && `loses nothing in its own section, ${bug.section}`,
    bug.loses &&
      lostIn.toSorted().join() !== bug.loses.toSorted().join() &&
      `loses points in [${lostIn.join(", ")}], but should in [${bug.loses.join(", ")}]`,
    losses.length > 0 && !failsPublic && "passes every public case, so the hidden ones would surprise it",
    !bug.blocks &&
      outside > maxOutside &&
      `loses ${counted(outside, "point")} outside its own section; the limit is ${maxOutside}`,
    total > maxCost && `loses ${counted(total, "point")}; the limit is ${maxCost}`,
    total < minCost && `loses ${counted(total, "point")}; it should lose at least ${minCost}`,
  ];
  return breaches.filter((breach) => typeof breach === "string");
}
