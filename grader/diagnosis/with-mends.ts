// A mend that clears a cause proves where that is, and which other failures have the same origin.
import type { CaseShare, Cause } from "../model/cause.ts";
import { caseFinder, priced } from "../model/cause-costs.ts";
import type { Frame } from "../model/execution.ts";
import type { Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import type { Bundle } from "./bundles.ts";
import { whereOf } from "./causes.ts";
import type { Mend } from "./mends/mend.ts";
import { Outline } from "./outline.ts";
import { isSameLine } from "./places.ts";
import { MOST_TRAIL_LINES } from "./trail.ts";

const idOf = ({ section, name }: CaseShare): string => `${section}/${name}`;
const fixesOf = (mends: readonly Mend[]): Set<string> =>
  new Set(mends.flatMap(({ fixes }) => fixes.map(idOf)));
/** A case may get past one bug, and then fail for another. */
const pastOf = (mends: readonly Mend[]): Set<string> =>
  new Set(mends.flatMap(({ fixes, advances }) => [...fixes, ...advances].map(idOf)));

/** The public cases of each cause that the mends clear under its example's rule, but not under all others. */
export function sidesOf({ causes, sections }: Result, mends: readonly Mend[]): Map<string, Bundle["side"]> {
  const find = caseFinder(sections);
  const [fixes, past] = [fixesOf(mends), pastOf(mends)];
  const ruleOf = (one: CaseShare): string => `${one.section}/${find(one)?.rule}`;
  return new Map(
    causes.flatMap(({ cases }) => {
      const own = cases.filter((one) => one.share === undefined && !find(one)?.hidden);
      const left = own.filter((one) => !past.has(idOf(one)));
      const isTwo = left.length > 0 && own.some((one) => fixes.has(idOf(one)));
      if (!isTwo || left.map(ruleOf).includes(ruleOf(own[0] as CaseShare))) return [];
      return own.map((one) => [idOf(one), left.includes(one) ? "left" : "mended"] as const);
    }),
  );
}

/** The result with each mend at its cause. A student is told only of those that clear it. */
export function withMends(result: Result, mends: readonly Mend[], submission: Submission): Result {
  if (mends.length === 0) return result;
  const outline = new Outline(submission);
  const find = caseFinder(result.sections);
  /** The cases that one bug alone fails, as far as is known. */
  const ownCases = ({ cases, hidden }: Cause): CaseShare[] =>
    cases.filter((one) => one.share === undefined && (hidden || !find(one)?.hidden));
  const isClearedBy = (cause: Cause, some: readonly Mend[]): boolean => {
    const past = pastOf(some);
    const own = ownCases(cause).filter(({ section }) => section === cause.cases[0]?.section);
    return own.length > 0 && own.every((one) => past.has(idOf(one)));
  };
  const homeOf = (mend: Mend): Cause | undefined => {
    const fixes = fixesOf([mend]);
    const method = whereOf(mend, outline).method;
    const closeness = (cause: Cause): number[] => [
      Number(cause.file === mend.file && cause.line === mend.line),
      Number(cause.method === method),
      cause.cases.filter((one) => fixes.has(idOf(one)) && !find(one)?.hidden).length,
    ];
    const isCloser = (a: Cause, b: Cause): number =>
      closeness(b)
        .map((part, index) => part - (closeness(a)[index] ?? 0))
        .find(Boolean) ?? 0;
    return result.causes.filter((cause) => closeness(cause)[2]).sort(isCloser)[0];
  };
  const homes = new Map(mends.map((mend) => [mend, homeOf(mend)]));

  let causes = result.causes;
  for (const home of new Set(homes.values())) {
    if (!home || !causes.includes(home)) continue;
    const own = mends.filter((mend) => homes.get(mend) === home);
    if (!isClearedBy(home, mends)) {
      causes = causes.map((cause) => (cause === home ? { ...home, mend: proofOf(own) } : cause));
      continue;
    }
    const isHomeless = (cause: Cause): boolean => ![...homes.values()].includes(cause);
    const cleared = causes.filter((cause) => !cause.mend && isHomeless(cause) && isClearedBy(cause, own));
    const cases = together([home, ...cleared].flatMap((cause) => cause.cases));
    const rest = causes.filter((cause) => cause !== home && !cleared.includes(cause));
    causes = [...mended({ ...home, cases }, own, outline), ...rest];
  }
  return { ...result, causes: priced(causes, result) };
}

/** Whether a line is one of those that a mend changes. */
function changes(mend: Mend, place: Frame): boolean {
  const isInHunk = ([, from, count = "1", file]: string[]): boolean =>
    file === place.file && Number(from) <= place.line && place.line < Number(from) + Number(count);
  return (
    isSameLine(mend, place) || [...mend.diff.matchAll(/^@@ -(\d+)(?:,(\d+))? .*@@ (.*)/gm)].some(isInHunk)
  );
}

/** The one that gives the most, since it holds the earlier edits of its chain. */
function proofOf(mends: readonly Mend[]): Cause["mend"] {
  const [best] = mends.toSorted((a, b) => b.score - a.score);
  return best && { diff: best.diff, score: best.score };
}

/** A cause with the mends that clear it. One that is of another kind than the first is another bug. */
function mended(cause: Cause, mends: readonly Mend[], outline: Outline): Cause[] {
  const place = { file: cause.file ?? "", line: cause.line ?? 0 };
  const example = cause.cases.slice(0, 1).map(idOf);
  const first =
    mends.find((mend) => isSameLine(mend, place)) ??
    mends.find((mend) => example.some((id) => fixesOf([mend]).has(id))) ??
    (mends[0] as Mend);
  const methodOf = (mend: Mend): string | undefined => whereOf(mend, outline).method;
  const isTwin = (mend: Mend): boolean =>
    isSameLine(mend, first) || (mend.kind === first.kind && methodOf(mend) === methodOf(first));
  const [twins, others] = [mends.filter(isTwin), mends.filter((mend) => !isTwin(mend))];
  const hidden = others.map((mend): Cause => {
    const fixes = fixesOf([mend]);
    return {
      title: `${methodOf(mend) ?? mend.file} has another slip, which the one on line ${first.line} hides`,
      points: 0,
      key: `slip ${mend.kind} ${mend.fixes[0]?.section}`,
      ...whereOf(mend, outline),
      cases: cause.cases.slice(1).filter((one) => fixes.has(idOf(one))),
      slip: mend.message,
      mend: proofOf([mend]),
    };
  });
  const cases = cause.cases.filter((one) => !hidden.some((other) => other.cases.includes(one)));
  const also = twins
    .filter((mend) => !isSameLine(mend, first))
    .map(({ line }) => `Line ${line} needs the like.`);
  const told = { slip: [first.message, ...also].join(" ") };
  const own = { ...cause, ...(hidden.length > 0 && { blocks: true as const }), cases, mend: proofOf(twins) };
  if (changes(first, place)) return [{ ...own, ...told }, ...hidden];
  if (isBetterPlaced(cause, first, methodOf(first)))
    return [{ ...own, ...(cause.source?.startsWith("def ") && told) }, ...hidden];
  return [{ ...own, ...told, ...movedTo(first, cause, outline) }, ...hidden];
}

/** A faulty check, a stray character and a crash at import are known for sure. A missing line has no place. */
function isBetterPlaced(
  { key, method, trail, source }: Cause,
  mend: Mend,
  mendsMethod: string | undefined,
): boolean {
  if (/^(trailing|ending) /.test(key)) return trail !== undefined;
  if (mend.kind === "start") return source !== undefined && method === undefined;
  if (!key.startsWith("refusal ")) return false;
  if (source?.startsWith("def ")) return mend.kind === "omission" && method === mendsMethod;
  return mend.kind === "omission" || method !== mendsMethod;
}

function movedTo(mend: Mend, { trail }: Cause, outline: Outline): Partial<Cause> {
  const where = whereOf(mend, outline);
  if (!trail || trail.some((one) => isSameLine(one, mend))) return { ...where, variables: undefined };
  const own = { file: mend.file, line: mend.line, source: where.source };
  const kept = trail.slice(1 - MOST_TRAIL_LINES);
  const before = kept.findIndex(
    ({ file, line }, index) => index === kept.length - 1 || (file === own.file && line > own.line),
  );
  return { ...where, variables: undefined, trail: kept.toSpliced(before, 0, own) };
}

/** Each case once, with the sum of its shares. */
function together(cases: readonly CaseShare[]): CaseShare[] {
  const sums = new Map<string, CaseShare>();
  for (const { section, name, share = 1 } of cases) {
    const sum = share + (sums.get(`${section}/${name}`)?.share ?? 0);
    sums.set(`${section}/${name}`, { section, name, ...(sum < 0.99 && { share: sum }) });
  }
  return [...sums.values()];
}
