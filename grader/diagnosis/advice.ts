// What can be said of a cause's own lines, and which of the suite's hints fits. Nothing here is said unseen.
import { exceptionDue } from "../model/expectations.ts";
import type { Evidence } from "./evidence.ts";
import { isSameRule, ruleOf, testedBy } from "./failed-cases.ts";
import { isSameLine } from "./places.ts";
import { is, type Suspect, shownCases } from "./suspects.ts";
import { isAboutNone } from "./symptoms.ts";

const TAKES_NONE = /(?:^return |^[\w.]+ *= *)[\w.]+\.(append|extend|insert|remove|reverse|sort)\(/;

/** Advice that takes the place of the example's own. It must stay true if a mend moves the cause. */
export function adviceFor(suspect: Suspect, evidence: Evidence): string | undefined {
  const { place, leads, symptom, example } = suspect;
  if (!place) return undefined;
  const { outline } = evidence;
  const [text, line] = [outline.textAt(place), `Line ${place.line}`];
  const lead = leads.find((one) => isSameLine(one, place));
  const crashSite = example.failure.trace?.at(-1);
  if (lead?.link.role === "shares")
    return outline.around(place)?.isClass
      ? `${line} is in the class itself, so all its objects share what it makes. Make it in __init__, on self.`
      : `${line} repeats one list, so a change to one row shows in all. Make each row anew.`;
  if (lead?.link.role === "discards") return `${line} works something out, but nothing keeps the result.`;
  if (lead?.link.role === "disturbs")
    return `${line} changes the length of the list that its loop goes through. Build a new list instead.`;
  if (lead?.link.role === "leaves")
    return `${line} is inside a loop in which every way returns, so that loop never gets to a second round.`;
  if (lead?.link.role === "ends" && !lead.link.isEarlier && isAboutNone(example.failure))
    return "A function that ends without a return gives None.";
  const [, inPlace] = TAKES_NONE.exec(text) ?? [];
  if (inPlace && isAboutNone(example.failure) && !outline.someLine((one) => one.includes(`def ${inPlace}(`)))
    return `${line} takes what ${inPlace}() returns. That is None, since ${inPlace}() only changes the list itself.`;
  if (lead?.link.role === "stalls")
    return lead.link.oddity === "empty"
      ? `${line} would change what the loop tests, but round after round it is not reached.`
      : `${line} runs round after round, but leaves what the loop tests as it was.`;
  if (suspect.isSkip)
    return `${line} passes over storing something that line ${leads[0]?.line} later looks for.`;
  if (symptom.kind === "refusal") return refusalAdvice(suspect, text);
  if (symptom.kind === "trailing" && lead) {
    const how = /\bend\s*=/.test(text) ? "puts its end= after the last item too" : "writes that space";
    const isInLoop = leads.some(({ link }) => /^v*l/.test(link.route) && link.line < place.line);
    return `${line} ${how}.${isInLoop ? ' " ".join(items) puts spaces only between the items.' : ""}`;
  }
  if (
    symptom.kind === "ending" &&
    symptom.mark === "extra" &&
    leads.some(({ link }) => /\\n/.test(outline.textAt(link)))
  )
    return "print() adds one line break of its own, after any that is in the text.";
  if (lead?.link.role === "local")
    return `${line} sets a variable of its own function, and not the attribute. That needs self. in front.`;
  if (
    !crashSite &&
    lead?.link.isEarlier &&
    (example.failure.kind === "exception" || lead.link.role === "ends")
  )
    return `The call ends on line ${place.line}, without having stored what the case then looks for.`;
  if (crashSite && example.failure.actual?.startsWith("AssertionError") && !isSameLine(crashSite, place))
    return `This call is legal, but line ${crashSite.line} refuses it. ${line} had a part in that.`;
  return undefined;
}

function refusalAdvice(
  { place, leads: [lead], example: { failure } }: Suspect,
  text: string,
): string | undefined {
  if (/^raise\b/.test(text))
    return `Line ${place?.line} notices the bad call, but raises another kind of exception.`;
  if (!lead) return undefined;
  const guard = lead.onward.at(-1) ?? lead.link;
  const crash = failure.trace?.at(-1);
  const then = crash && crash.line !== guard.line ? `, and line ${crash.line} then crashes` : "";
  return `Your check on line ${guard.line} does not stop this call${then}.`;
}

/** A hint is about what its case tests. It fits unless the bug has nothing to do with that. */
export function hintFor(suspect: Suspect, { runs }: Evidence): string | undefined {
  const { example, owner, bundle } = suspect;
  const { hint } = example.testCase;
  const tested = testedBy(example.section);
  if (owner !== undefined && tested.length > 0 && !tested.includes(owner)) return undefined;
  // A case that is about a refusal has not got that far.
  const isToRefuse = example.testCase.kind === "steps" && example.testCase.steps.some(exceptionDue);
  if (isToRefuse && example.failure.trace && !example.steps.some(exceptionDue)) return undefined;
  const own = shownCases(suspect).filter(({ section }) => section === example.section);
  const rule = ruleOf(example);
  const siblings = runs.filter((run) => run.section === example.section && !run.testCase.hidden);
  if (is(suspect, "refusal")) {
    // A case's own hint guesses at a narrow bug. Where the whole rule fails, that is not the one.
    const isWhole = siblings.every((run) => !isSameRule(run, example) || run.verdict.status !== "passed");
    return (isWhole && own.length > 1 ? (rule?.hint ?? hint) : hint)?.trim();
  }
  if (is(suspect, "message", "answer", "symbols", "stray")) return hint?.trim();
  const isConfined = own.every((one) => (rule ? isSameRule(one, example) : one.testCase.hint === hint));
  if (is(suspect, "layout", "spacing"))
    return bundle.symptoms.length === 1 && (rule || isConfined) ? hint?.trim() : undefined;
  // A bug that fails every case is not the one that a single case was written to catch.
  const isItsPoint = isConfined && own.length < siblings.length && (!rule || own.length <= 3);
  const isSlip = /^(Name|Attribute|UnboundLocal)Error/.test(example.failure.actual ?? "");
  return is(suspect, "crash", "malformed") && isItsPoint && !isSlip ? hint?.trim() : undefined;
}
