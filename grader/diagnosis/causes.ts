// Turns what is left of the suspects into a result's causes.
import type { CaseShare, Cause } from "../model/cause.ts";
import type { Frame } from "../model/execution.ts";
import { expects, mustPrint } from "../model/expectations.ts";
import type { CaseResult } from "../model/result.ts";
import { clipped } from "../support/wording.ts";
import { adviceFor, hintFor } from "./advice.ts";
import type { Evidence } from "./evidence.ts";
import { type FailedCase, testedBy } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import { casesOf, is, type Suspect, shownCases } from "./suspects.ts";
import { BLOCKING } from "./symptoms.ts";
import { trailOf } from "./trail.ts";
import { wordsFor } from "./wording.ts";

/** A cause before its cost is known, with its cases and the function that blocked each, if one did. */
export interface UnpricedCause {
  cause: Omit<Cause, "points" | "cases">;
  cases: Map<FailedCase, CaseResult["blockedBy"]>;
}

/** A rare crash may cost a case or two elsewhere, and still hold nothing up. */
const FEWEST_BLOCKED = 3;
const MOST_PRINTED_LINES = 5;

/** The cause that a suspect and its effects make. */
export function causeOf(suspect: Suspect, evidence: Evidence): UnpricedCause {
  const { example, symptom, owner, place } = suspect;
  const { sections } = evidence.context.assignment;
  const home = sections.find((section) => owner !== undefined && section.covers.includes(owner));
  // A function that passes its own cases blocks nothing: it has met what only another section tries.
  const hasRun = evidence.runs.some(({ section }) => section === home);
  const failsAtHome = !hasRun || shownCases(suspect).some(({ section }) => section === home);
  const cases: UnpricedCause["cases"] = new Map();
  const gather = (one: Suspect, isBlocked: boolean): void => {
    for (const failed of casesOf(one)) {
      const isElsewhere =
        owner !== undefined && home !== undefined && !testedBy(failed.section).includes(owner);
      if (!cases.has(failed))
        cases.set(failed, isBlocked && isElsewhere ? { name: owner, section: home.id } : undefined);
    }
    for (const effect of one.effects) gather(effect, isBlocked);
  };
  gather(suspect, BLOCKING.includes(symptom.kind) && failsAtHome);

  const blocked = [...cases].filter(
    ([{ section, testCase }, by]) => by && !testCase.hidden && testedBy(section).length > 0,
  );
  const blocks =
    symptom.kind === "load" || (BLOCKING.includes(symptom.kind) && blocked.length >= FEWEST_BLOCKED);
  const where = whereOf(place, evidence.outline);
  const words = wordsFor(suspect, where.method, evidence);
  const advice = words.advice ?? adviceFor(suspect, evidence);
  // Where the case's own check failed, the example's advice is the teacher's message.
  const message =
    example.failure.trace || !is(suspect, "answer", "symbols", "malformed")
      ? undefined
      : example.failure.advice;
  const cause = {
    ...words,
    advice: advice && [message, advice].filter(Boolean).join(" "),
    key: keyOf(suspect),
    ...where,
    ...(blocks && { blocks }),
    ...(example.testCase.hidden && { hidden: true as const }),
    ...trailOf(suspect, evidence.outline),
    prints: debuggingPrints(suspect, evidence),
    hint: hintFor(suspect, evidence),
  };
  return { cause, cases };
}

/** The fields of a cause that say where it is. */
export function whereOf(
  place: Frame | undefined,
  outline: Outline,
): Pick<Cause, "file" | "line" | "method" | "source"> {
  if (!place || !outline.has(place)) return {};
  const around = outline.around(place);
  const source = clipped(outline.textAt(place), 200);
  return { file: place.file, line: place.line, method: around?.isClass ? undefined : around?.name, source };
}

function keyOf({ symptom: { kind, mark }, owner, example: { section, testCase, failure } }: Suspect): string {
  const error = failure.stop ?? failure.actual?.split(":")[0];
  const rule = `${section.id}/${testCase.rule ?? testCase.name}`;
  const details = {
    load: `${section.file} ${error ?? "missing"}`,
    crash: `${error} ${rule}`,
    refusal: rule,
    answer: rule,
    symbols: rule,
    layout: rule,
  };
  const detail = kind in details ? details[kind as keyof typeof details] : mark;
  return [kind === "symbols" ? "answer" : kind, kind === "interface" ? "" : owner, detail]
    .filter(Boolean)
    .join(" ");
}

/** What the example printed in steps where no output was asked for, less that of functions which are meant to print. */
function debuggingPrints(
  { bundle, example: { testCase, verdict } }: Suspect,
  { runs }: Evidence,
): string | undefined {
  const outputs = bundle.answer?.steps.map(({ output }) => output ?? "") ?? [];
  if (testCase.kind === "script" || testCase.kind === "test" || !outputs.some(Boolean)) return undefined;
  const isMeantToPrint = (calls: string | undefined): boolean =>
    runs.some(
      (run) =>
        !run.testCase.hidden &&
        run.testCase.kind === "steps" &&
        run.testCase.steps.some((step) => step.calls === calls && mustPrint(step)),
    );
  const unasked =
    testCase.kind !== "steps"
      ? outputs
      : testCase.steps
          .slice(0, (verdict.step ?? 0) + 1)
          .map((step, index) =>
            outputs[index] &&
            !step.isOptional &&
            step.stdin === undefined &&
            !expects(step, "output") &&
            !isMeantToPrint(step.calls)
              ? outputs[index]
              : "",
          );
  const lines = unasked.join("").trimEnd().split("\n");
  const shown = lines.slice(-MOST_PRINTED_LINES).map((line) => clipped(line, 100));
  return [...(lines.length > shown.length ? ["…"] : []), ...shown].join("\n") || undefined;
}

/** The causes with their cases. A case that shows several shares its points evenly among them. */
export function causesFrom(unpriced: readonly UnpricedCause[]): Cause[] {
  const sharers = (failed: FailedCase): number => unpriced.filter(({ cases }) => cases.has(failed)).length;
  return unpriced.map(({ cause: { title, ...rest }, cases }) => ({
    title,
    points: 0,
    ...rest,
    cases: [...cases.keys()].map((failed): CaseShare => {
      const count = sharers(failed);
      return {
        section: failed.section.id,
        name: failed.testCase.name,
        ...(count > 1 && { share: 1 / count }),
      };
    }),
  }));
}
