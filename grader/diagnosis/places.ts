// The line that a symptom comes from.
import type { Frame } from "../model/execution.ts";
import type { Sighting } from "../runners/protocol.ts";
import { testedBy } from "./failed-cases.ts";
import type { Outline } from "./outline.ts";
import type { Symptom } from "./symptoms.ts";
import type { Bundle } from "./watch.ts";

/** A line, with what it used if a watch saw it run. */
export type Place = Frame & Partial<Pick<Sighting, "variables" | "value">>;

/** A line that changes what an object remembers. */
const STORES =
  /^[\w.]*[.[][^=(]*(?:\([^=]*\)\])?\s*[-+*]?=(?!=)|^self\..*\.(?:append|add|extend|insert|update|pop|remove)\(/;

/** The lines with which a program does what a case looks at, other than printing. */
const ACTS: Record<string, RegExp> = {
  file: /\.write|\bfile *=|\.dump\(/,
  stderr: /stderr|\bprint\(/,
  dialogue: /\b(input|print)\(/,
  exit: /\b(exit|quit)\(|SystemExit/,
};

/** What the watch on a bundle saw, of one kind or of any. A student's process may lie, so only real lines count. */
export function sightingsOf({ answer }: Bundle, outline: Outline, kind?: Sighting["kind"]): Sighting[] {
  return answer?.sightings?.filter((one) => (kind ?? one.kind) === one.kind && outline.has(one)) ?? [];
}

/** Whether two frames are at one line. */
export const isSameLine = (one: Frame | undefined, other: Frame | undefined): boolean =>
  one !== undefined && one.file === other?.file && one.line === other.line;

/** Where one of a bundle's symptoms comes from. `tested` are the functions that have cases of their own. */
export function placeOf(
  bundle: Bundle,
  symptom: Symptom,
  outline: Outline,
  tested: readonly string[],
): Place | undefined {
  const [{ failure, observer, target, section, testCase }] = bundle.cases;
  const seen = (kind: Sighting["kind"]): Sighting[] => sightingsOf(bundle, outline, kind);
  const definition = (call: string | undefined): Place | undefined => {
    const found = outline.find(call, section.file);
    const entry = seen("call").findLast((one) => outline.isIn(call, one));
    return found && { file: found.file, line: found.line, variables: entry?.variables };
  };
  const crashSite = failure.trace?.at(-1);
  const printed = seen("print").find(({ offset }) => offset === symptom.offset);

  switch (symptom.kind) {
    case "load":
      return crashSite;
    case "missing": {
      const { owner, closest } = failure.missing ?? {};
      const near = outline.find(owner ? `${owner}.${closest}` : closest, section.file);
      return near ?? outline.definitions.findLast(({ name, isClass }) => isClass && name === owner);
    }
    case "unwritten":
    case "signature":
      return definition(symptom.mark);
    case "crash":
    case "interface": {
      const site = misleadingCall(bundle, outline, tested) ?? crashSite;
      return seen("raise").findLast((one) => isSameLine(one, site)) ?? site ?? definition(observer);
    }
    case "hang":
      return seen("loop")[0] ?? crashSite ?? definition(observer);
    case "message":
      return seen("raise").findLast((one) => isSameLine(one, crashSite)) ?? crashSite ?? definition(observer);
    case "refusal":
      return definition(observer ?? target);
    case "malformed":
      return (
        (symptom.mark === "silent" ? undefined : returned(seen("return"), outline, tested)) ??
        definition(observer)
      );
    case "answer":
    case "symbols": {
      if (testCase.kind === "script") {
        const acts = ACTS[failure.stream ?? "exit"];
        const acting = seen("line").filter((one) => acts?.test(outline.textAt(one)));
        const said = failure.actual?.trim().split("\n").at(-1);
        return (
          printed ??
          acting.findLast((one) => said && outline.textAt(one).includes(said)) ??
          acting.at(-1) ??
          seen("line").at(-1)
        );
      }
      if (target !== observer && target !== undefined) {
        const stores = seen("line").filter((one) => STORES.test(outline.textAt(one)));
        const own = stores.findLast((one) => outline.isIn(target, one));
        // A constructor stores many things, and any of them may be the wrong one.
        return (outline.find(target)?.name.endsWith("__") ? undefined : own) ?? definition(target);
      }
      const place =
        symptom.kind === "symbols"
          ? (chosen(symptom, seen("return"), outline, tested) ?? printed)
          : returned(seen("return"), outline, tested);
      return (
        (failure.kind === "judge" && !isSameValue(place, failure.actual) ? undefined : place) ??
        definition(target)
      );
    }
    default:
      return printed ?? definition(observer);
  }
}

/** The `return` that made the step's value: the last one, or that of a helper whose value it only passed on. */
function returned(
  returns: readonly Sighting[],
  outline: Outline,
  tested: readonly string[],
): Place | undefined {
  let place = returns.at(-1);
  for (const inner of returns.toReversed()) {
    const isPassedOn =
      place &&
      isSameLine(inner.caller, place) &&
      inner.value === place.value &&
      /^return [\w.]+\(.*\)$/.test(outline.textAt(place));
    if (isPassedOn && !tested.some((name) => outline.isIn(name, inner))) place = inner;
  }
  return place;
}

// A judged function draws at random, so its run under the watch may have gone another way.
function isSameValue(place: Place | undefined, actual: string | undefined): boolean {
  return place?.value !== undefined && actual?.startsWith(place.value.replace(/…[\])}]*$/, "")) === true;
}

/** The one `return` of a helper that gives the symbol which was printed in place of another. */
function chosen(
  { mark }: Symptom,
  returns: readonly Sighting[],
  outline: Outline,
  tested: readonly string[],
): Place | undefined {
  const found = returns.filter(
    (one) =>
      mark.charAt(1) === ">" &&
      one.value === `'${mark.charAt(2)}'` &&
      !tested.some((name) => outline.isIn(name, one)),
  );
  // Its variables are those of its last call, which need not be the wrong one.
  return found.length === 1 && found[0] ? { file: found[0].file, line: found[0].line } : undefined;
}

/** Where a function that never crashes so in its own cases was called with what it cannot take. */
function misleadingCall({ cases }: Bundle, outline: Outline, tested: readonly string[]): Frame | undefined {
  const [{ failure, testCase, target }] = cases;
  const trace = failure.trace ?? [];
  const inner = trace.map((frame) => tested.find((name) => outline.isIn(name, frame))).findLast(Boolean);
  const telling = cases.filter((one) => testCase.hidden || !one.testCase.hidden);
  const isSound =
    inner !== target && !telling.some(({ section }) => testedBy(section).some((name) => name === inner));
  return isSound && !/^(Name|UnboundLocal)Error/.test(failure.actual ?? "")
    ? trace.findLast((frame) => outline.isIn(target, frame))
    : undefined;
}
