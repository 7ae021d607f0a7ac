// A mend proves which failures have one origin, and where that is.
import type { CaseShare, Cause } from "../model/cause.ts";
import { caseFinder, priced } from "../model/cause-costs.ts";
import type { Result } from "../model/result.ts";
import type { Submission } from "../model/submission.ts";
import { whereOf } from "./causes.ts";
import type { Mend } from "./mends/mend.ts";
import { Outline } from "./outline.ts";

const SLIVER = 0.05;

/** The result with the cases that each mend fixes as one cause, at the mend's line. */
export function withMends(result: Result, mends: readonly Mend[], submission: Submission): Result {
  if (mends.length === 0) return result;
  const outline = new Outline(submission);
  const causes = mends.reduce((all, mend) => withMend(all, mend, result, outline), result.causes);
  return { ...result, causes: priced(causes, result) };
}

function withMend(causes: Cause[], mend: Mend, result: Result, outline: Outline): Cause[] {
  const find = caseFinder(result.sections);
  const fixes = new Set(mend.fixes.map(find));
  const isFixed = (one: CaseShare): boolean => fixes.has(find(one));
  const shown = ({ cases }: Cause): CaseShare[] => cases.filter((one) => !find(one)?.hidden);
  const where = whereOf(mend, outline);
  const fit = (cause: Cause): number =>
    (cause.file === mend.file && cause.line === mend.line ? 1000 : 0) +
    (cause.method === where.method ? 100 : 0) +
    shown(cause)
      .filter(isFixed)
      .reduce((sum, { share = 1 }) => sum + share, 0) -
    Math.abs((cause.line ?? 0) - mend.line) / 1000;
  const [home] = causes.filter((cause) => shown(cause).some(isFixed)).sort((a, b) => fit(b) - fit(a));
  if (!home) return causes;

  const isMostlyFixed = (cause: Cause): boolean => {
    const own = (cause.hidden ? cause.cases : shown(cause)).filter(({ share }) => share === undefined);
    return own.filter(isFixed).length > own.length / 2;
  };
  const proof = { slip: mend.message, mend: { diff: mend.diff, score: mend.score } };
  const isHere = home.method === where.method;
  // An edit elsewhere that frees a sliver of what a crash holds up has only dodged that crash.
  const isSliver = shown(home).filter(isFixed).length < shown(home).length * SLIVER;
  if (home.blocks && home.line !== undefined && !home.mend && !isHere && isSliver) return causes;
  // A second edit to one function for the same failures, such as for x and then for y, is the same bug.
  if (home.mend && isHere && !home.blocks) {
    // The line must be the one that the worked example shows.
    const isExample = home.cases.slice(0, 1).some(isFixed) && home.line !== mend.line;
    const both = {
      ...(isExample && { ...where, variables: undefined }),
      slip: `${home.slip} ${mend.message}`,
      mend: home.mend.score > mend.score ? home.mend : proof.mend,
    };
    return causes.map((cause) => (cause === home ? { ...home, ...both } : cause));
  }

  const isAnother =
    home.mend !== undefined || !(isHere || home.blocks || home.line === undefined || isMostlyFixed(home));
  const taken = (cause: Cause): CaseShare[] => {
    if (cause === home && !isAnother) return cause.cases;
    const isWhole = cause !== home && !cause.mend && isMostlyFixed(cause);
    return isWhole ? cause.cases : cause.cases.filter((one) => isFixed(one) && one.share === undefined);
  };
  const cases = together([home, ...causes.filter((cause) => cause !== home)].flatMap(taken));
  const isSameLine = home.file === mend.file && home.line === mend.line;
  const name = where.method ?? mend.file;
  const words = isAnother
    ? { title: `${name} has a slip`, key: `slip ${mend.kind} ${cases[0]?.section}`, points: 0 }
    : { ...home, variables: isSameLine ? home.variables : undefined, hint: isHere ? home.hint : undefined };
  const rest = causes.map((cause) => ({
    ...cause,
    cases: cause.cases.filter((one) => !taken(cause).includes(one)),
  }));
  // A missing line has no place of its own, so a cause at the function's heading stays there.
  const staysPut = mend.kind === "omission" && isHere && !isAnother && home.source?.startsWith("def ");
  const place = staysPut ? { variables: home.variables } : where;
  return [{ ...words, ...place, ...proof, cases }, ...rest].filter((cause) => cause.cases.length > 0);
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
