// Two states of a submission are one thing to say, however many cases they fail.

import { callsOf } from "../engine/call-names.ts";
import { listed } from "../support/wording.ts";
import { type UnpricedCause, whereOf } from "./causes.ts";
import type { Evidence } from "./evidence.ts";
import { testedBy } from "./failed-cases.ts";
import type { Definition } from "./outline.ts";
import { is, type Suspect } from "./suspects.ts";

/** Functions in an order in which they can be written: each after those that most of its cases call before it. */
function inWorkingOrder({ context, tested }: Evidence): string[] {
  const orders = context.assignment.sections.flatMap(({ cases }) =>
    cases.flatMap((one) =>
      one.kind === "steps" && !one.hidden
        ? [one.steps.flatMap((step) => (step.isOptional ? [] : callsOf(step).reverse()))]
        : [],
    ),
  );
  const needs = (name: string): number => {
    const before = orders.flatMap((calls) =>
      calls.includes(name) ? [calls.slice(0, calls.indexOf(name))] : [],
    );
    return tested.filter(
      (other) => before.filter((calls) => calls.includes(other)).length > before.length / 2,
    ).length;
  };
  return tested.toSorted((a, b) => needs(a) - needs(b));
}

/** The roots, with the functions that are still to be written last, in working order. */
export function withUnwrittenInOrder(roots: Suspect[], evidence: Evidence): Suspect[] {
  if (!roots.some((root) => is(root, "unwritten"))) return roots;
  const order = inWorkingOrder(evidence);
  const turnOf = (root: Suspect): number => (is(root, "unwritten") ? order.indexOf(root.symptom.mark) : -1);
  return roots.toSorted((a, b) => turnOf(a) - turnOf(b));
}

/** The one cause of an untouched starter, if that is what this is. */
export function starterCause(evidence: Evidence): UnpricedCause | undefined {
  const { outline, bundles, context, tested } = evidence;
  if (bundles.length === 0 || bundles.some(({ symptoms }) => symptoms[0]?.kind === "load")) return undefined;
  const functions = outline.definitions.filter(({ isClass }) => !isClass);
  const found = (names: string[]): Definition[] =>
    names.length > 0 ? names.flatMap((name) => outline.find(name) ?? []) : functions;
  const wanted = found(tested);
  if (!outline.isBlank && (wanted.length === 0 || wanted.some(({ isStub }) => !isStub))) return undefined;

  const [first] = found(inWorkingOrder(evidence));
  const name = first?.name ?? (tested[0] && outline.nameOf(tested[0]));
  const home = context.assignment.sections.find((section) =>
    testedBy(section).some((one) => outline.nameOf(one) === name),
  );
  const begin = name
    ? `Begin with ${name}${home?.handout ? ` (handout: ${home.handout})` : ""}`
    : "Write a first part";
  const cause = {
    title: "Nothing is written yet",
    key: "starter",
    ...whereOf(first, outline),
    blocks: true as const,
    advice: `${first ? "Every function is still a placeholder." : "Your file holds no code."} ${begin}, and check again after each step.`,
  };
  return { cause, cases: new Map(bundles.flatMap(({ cases }) => cases.map((one) => [one, undefined]))) };
}

/** One cause for all that is missing or cannot be called, where the code is plainly written to other names or parameters. */
export function withOneInterface(
  roots: readonly Suspect[],
  unpriced: readonly UnpricedCause[],
  evidence: Evidence,
): UnpricedCause[] {
  const { outline, tested } = evidence;
  const isMisfit = ({ symptom, example }: Suspect): boolean =>
    !example.testCase.hidden && (symptom.kind === "missing" || symptom.kind === "signature");
  const misfits = unpriced.filter((_, index) => roots[index] && isMisfit(roots[index]));
  const absent = tested.filter(
    (name) => outline.find(name)?.name.split(".").at(-1) !== outline.nameOf(name).split(".").at(-1),
  );
  const asked = new Set(tested.map((name) => outline.nameOf(name)));
  const others = outline.definitions.filter(
    ({ name, isClass, isStub }) => !isClass && !isStub && !asked.has(name),
  );
  const unfit = new Set([...absent, ...roots.filter(isMisfit).flatMap(({ owner }) => owner ?? [])]);
  const [first] = misfits;
  // Functions that are merely still to be written are not replaced by others.
  if (!first || unfit.size < Math.max(2, tested.length / 3) || others.length < absent.length * 0.75)
    return [...unpriced];

  const has = others.length > 0 ? ` Your code has ${listed(others.map(({ name }) => name))}.` : "";
  const cause = {
    ...first.cause,
    ...(first.cause.line === undefined && whereOf(others[0], outline)),
    title: "Your code has other names or parameters than the handout asks for",
    key: "interface",
    blocks: true as const,
    advice: `The cases cannot call ${listed(
      [...unfit].map((name) => outline.nameOf(name)),
      8,
    )}.${has} Match the handout exactly, and check that this is the right file.`,
  };
  return [
    { cause, cases: new Map(misfits.flatMap(({ cases }) => [...cases])) },
    ...unpriced.filter((one) => !misfits.includes(one)),
  ];
}
