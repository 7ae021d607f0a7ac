// The line to change for one symptom, and the other lines that had a part in it.
import type { Frame } from "../model/execution.ts";
import type { Bundle } from "./bundles.ts";
import type { Evidence } from "./evidence.ts";
import { faultyGuards } from "./guards.ts";
import { isAboutLayout, type Lead, leadsOf } from "./leads.ts";
import type { Symptom } from "./symptoms.ts";
import { slicesOf } from "./watch.ts";

/** Where a symptom comes from. */
export interface Finding {
  place?: Frame;
  /** The likeliest first. */
  leads: Lead[];
  /** Its place is a test that passed over a store, which several lines then missed. */
  isSkip?: boolean;
}

/** Python stops where the code is wrong. With these errors, though, the line may only have been given a bad value. */
const MAY_BE_MISLED = /^(Assertion|Index|Key)Error|^ValueError.*empty|NoneType/;
/** What the line of such a crash scores. */
const CRASH_SCORE = 0.6;

/** Whether two frames are at one line. */
export const isSameLine = (one: Frame | undefined, other: Frame | undefined): boolean =>
  one !== undefined && one.file === other?.file && one.line === other.line;

/** Follows one of a bundle's symptoms back. */
export function findingOf(bundle: Bundle, symptom: Symptom, evidence: Evidence): Finding {
  const { outline } = evidence;
  const [failed] = bundle.cases;
  const { failure, observer, target, section } = failed;
  const definition = (call: string | undefined): Frame | undefined => outline.find(call, section.file);
  const crashSite = failure.trace?.at(-1);
  const slices = slicesOf(bundle, symptom, outline);
  if (symptom.kind === "refusal") return refusalFinding(bundle, symptom, evidence);
  // A name that does not exist has no past.
  const hasPast = isSameRun(bundle) && !failure.actual?.startsWith("NameError");
  const leads = hasPast ? leadsOf(slices, symptom, failed, evidence) : [];
  const [best] = leads;

  switch (symptom.kind) {
    case "load":
      return { leads, place: crashSite };
    case "missing": {
      const { owner, closest } = failure.missing ?? {};
      const near = definition(owner ? `${owner}.${closest}` : closest);
      return {
        leads,
        place: near ?? outline.definitions.findLast(({ name, isClass }) => isClass && name === owner),
      };
    }
    case "unwritten":
    case "signature":
      return { leads, place: definition(symptom.mark) };
    case "crash":
    case "interface":
    case "message": {
      const isAssert = failure.actual?.startsWith("AssertionError");
      const isMisled = symptom.kind === "crash" && MAY_BE_MISLED.test(failure.actual ?? "");
      const isBetter = isMisled && best && (isAssert || best.score > CRASH_SCORE);
      return { leads, place: isBetter ? best : (crashSite ?? best ?? definition(observer)) };
    }
    default: {
      // The case itself looked for what an earlier call should have left, so only where that call ended is known.
      const end = slices[0]?.[0];
      if (failure.kind === "exception" && end?.isEarlier) return { leads, place: end };
      // No condition is to blame for a result of the wrong type.
      if (symptom.mark === "type" && end && best?.link.role !== "writes") return { leads, place: end };
      if (target === observer || outline.isClass(target) || isAboutLayout(symptom))
        return { leads, place: best ?? crashSite ?? definition(target) };
      // Where no line of the function under test had a part, it has left something out.
      const own = leads.find(({ owner, isSure }) => owner === target || isSure);
      return { leads, place: own ?? definition(target) ?? best };
    }
  }
}

/** Where several lines find a collection still empty, the fault is the earlier test that passed over filling it. */
export function atSharedSkips<One extends Finding & { bundle: Bundle }>(findings: readonly One[]): One[] {
  const skipOf = ({ leads: [best, ...others] }: Finding): Lead | undefined =>
    best?.link.variables.some(([, value]) => /^(\[\]|\{\}|set\(\))$/.test(value))
      ? others.find(
          ({ link, onward }) =>
            link.isEarlier && link.role === "tests" && /nv$/.test(link.route) && isSameLine(onward[0], best),
        )
      : undefined;
  // No hidden case may move a cause that a student sees.
  const shown = findings.filter(({ bundle }) => !bundle.cases[0].testCase.hidden);
  return findings.map((one) => {
    const skip = skipOf(one);
    const isShared = shown.some(
      (other) => isSameLine(skipOf(other), skip) && !isSameLine(other.place, one.place),
    );
    return skip && isShared ? { ...one, place: skip, isSkip: true } : one;
  });
}

function refusalFinding(bundle: Bundle, symptom: Symptom, evidence: Evidence): Finding {
  const { outline } = evidence;
  const [failed] = bundle.cases;
  const { failure, observer, target, section } = failed;
  const crashSite = failure.trace?.at(-1);
  if (crashSite && /^raise\b/.test(outline.textAt(crashSite))) return { leads: [], place: crashSite };
  // Of two guards, such as for x and for y, only one is wrong here, so their scores must not add up.
  const leads = faultyGuards(slicesOf(bundle, symptom, outline), failed, evidence)
    .flatMap((links) => leadsOf([links], symptom, failed, evidence))
    .sort((a, b) => b.score - a.score);
  return { leads, place: leads[0] ?? outline.find(observer ?? target, section.file) };
}

/** A judged function draws at random, so its run under the watch may have gone another way. */
function isSameRun({ cases: [{ failure }], answer }: Bundle): boolean {
  if (failure.kind !== "judge") return true;
  const value = answer?.slices?.[0]?.[0]?.value;
  return value !== undefined && failure.actual?.startsWith(value.replace(/…[\])}]*$/, "")) === true;
}
