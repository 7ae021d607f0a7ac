import type { PolicyRule } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { CaseResult, Result } from "../../model/result.ts";
import { holdsOn } from "../../policy/holds.ts";
import { isZeroed, lostPoints, pointsText } from "../../reports/digest/scores.ts";
import { counted } from "../../support/wording.ts";

/** Each kind of flag with its heading, from what holds up a grade to what is only worth a glance. */
export const FLAG_KINDS = {
  gone: "Their work is gone from the download",
  conflict: "Two rows change one score",
  changed: "A decision was made for other work",
  "set-zero": "A zero for work that was handed in",
  ungraded: "Not graded",
  late: "Late, and nobody knows by how much",
  identity: "Check who this is",
  attempt: "An attempt that might count was not graded",
  "later-attempt": "A later attempt came after the deadline",
  unchecked: "Not searched for banned features",
  tampering: "The code may tamper with the tests",
  zero: "Zero for a banned feature",
  "missing-file": "A file is missing",
  slip: "One slip from a much better grade",
  load: "A file does not load",
  review: "For review",
  "same-work": "The same work as another student",
  "hidden-cases": "Passes the public cases and fails many hidden ones",
  blocked: "Sections blocked",
  guess: "A guess was made about the files",
  unmarked: "To be marked by hand",
} as const;

/** The value of a `seen` adjustment. */
export type FlagKind = keyof typeof FLAG_KINDS;

/** The rest need a decision. Out of sight, they would leave a student with no grade and nobody knowing. */
export const canBeSeen = ({ kind }: Pick<Flag, "kind">): boolean =>
  !["conflict", "changed", "late", "unmarked"].includes(kind);

/** A thing for staff to check. Students do not see these. */
export interface Flag {
  kind: FlagKind;
  /** What there is to decide. */
  message: string;
  /** In place of its kind's heading. */
  heading?: string;
  /** Staff have dealt with it. It stays in the notes. */
  seen?: true;
  /** What a `file` adjustment can choose from. */
  files?: string[];
  /** What a `waive` adjustment would allow. */
  rule?: PolicyRule;
  /** The ids of the first few students with the same work. */
  others?: string[];
  /** The id of the hand-marked section. */
  section?: string;
  /** When the later attempt came. A `due` adjustment with this value lets it count. */
  time?: string;
}

/** Flags with the same heading are listed together. */
export const headingOf = ({ kind, heading }: Flag): string => heading ?? FLAG_KINDS[kind];

/** What a result itself gives staff to check, beside the `known` flags about its files. */
export function flagsInResult(result: Result, known: readonly Flag[]): Flag[] {
  const { violations, sections } = result;
  const flags = new Map<string, Flag>();
  const add = (flag: Flag): void => {
    const earlier = flags.get(headingOf(flag));
    if (!earlier) flags.set(headingOf(flag), flag);
    else if (!earlier.message.includes(flag.message)) earlier.message += `; ${flag.message}`;
  };
  for (const { severity, name, rule, file, line, waived } of violations) {
    const heading = `${FLAG_KINDS[severity]}: ${name}${severity === "zero" ? "" : ` (${rule})`}`;
    if (!waived) add({ kind: severity, heading, message: `${file}, line ${line}`, rule });
  }
  for (const hold of holdsOn(result)) add(hold);
  for (const section of sections) {
    const { failure } = section.cases[0] ?? {};
    const isMissing =
      !failure?.trace?.length && !failure?.stop && known.some(({ kind }) => kind === "missing-file");
    if (failure?.kind === "load" && !isMissing) add({ kind: "load", message: failure.reason });
  }
  return [...flags.values(), ...slipFlags(result), ...blockedFlags(result), ...hiddenCaseFlags(result)];
}

/** How many points are worth a person's time: a tenth of those that the cases give. */
const muchIn = ({ sections }: Result): number =>
  total(sections, ({ maxScore, byHand }) => (byHand ? 0 : maxScore)) / 10;

function blockedFlags(result: Result): Flag[] {
  const cases = result.sections.flatMap((section) => section.cases);
  return [...new Set(cases.flatMap(({ blockedBy }) => blockedBy?.name ?? []))].flatMap((name): Flag[] => {
    const points = total(cases, (one) => (one.blockedBy?.name === name ? one.points : 0));
    const message = `Work worth ${counted(points, "point")} could not be tested. Give points if it deserves them.`;
    return points >= muchIn(result)
      ? [{ kind: "blocked", heading: `Sections blocked by ${name}`, message }]
      : [];
  });
}

function slipFlags(result: Result): Flag[] {
  const { causes, caseScore } = result;
  const [best] = causes.toSorted((a, b) => (b.mend?.score ?? 0) - (a.mend?.score ?? 0));
  if (!best?.mend || isZeroed(result) || best.mend.score - caseScore < muchIn(result)) return [];
  const gain = `from ${pointsText(caseScore)} to ${pointsText(best.mend.score)}`;
  return [{ kind: "slip", message: `A mend of ${best.file}, line ${best.line}, takes the cases ${gain}.` }];
}

/** Hidden cases test the same rules as the public ones, so code that passes only those may have their answers written in. */
function hiddenCaseFlags({ sections }: Result): Flag[] {
  const scored = sections.map(({ cases }) => cases.filter(({ points }) => points > 0));
  const passesInPublic = (cases: CaseResult[]): boolean =>
    cases.some(({ hidden }) => !hidden) && cases.every((one) => one.hidden || !lostPoints(one));
  const isSuspect = (cases: CaseResult[], least: number, share: number): boolean => {
    const failed = cases.filter(lostPoints).length;
    return (
      passesInPublic(cases) &&
      failed >= least &&
      failed >= share * cases.filter(({ hidden }) => hidden).length
    );
  };
  const flagFor = (cases: CaseResult[], where: string): Flag => ({
    kind: "hidden-cases",
    message: `Passes every public case${where}, but fails ${cases.filter(lostPoints).length} of ${counted(cases.filter(({ hidden }) => hidden).length, "hidden case")}. Look for answers that are written into the code.`,
  });
  if (isSuspect(scored.flat(), 2, 1 / 4)) return [flagFor(scored.flat(), "")];
  return scored.flatMap((cases, index) =>
    isSuspect(cases, 3, 3 / 4) ? [flagFor(cases, ` of ${sections[index]?.title}`)] : [],
  );
}
