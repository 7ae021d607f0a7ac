import type { Cause } from "../../model/cause.ts";
import { isExtraCredit } from "../../model/cause-costs.ts";
import type { Failure } from "../../model/failure.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { clipped, counted, listed } from "../../support/wording.ts";
import { proseExcerpt } from "./excerpts.ts";
import { pointsText } from "./scores.ts";
import { visible } from "./visible.ts";

/** The heading over a trail. */
export const TRAIL = "How your code got there";

/** How many causes get a worked example before the reader asks for more. */
export const WORKED_EXAMPLES = 3;

/** A case that a cause fails, in its section. */
export interface FailingCase {
  section: SectionResult;
  outcome: CaseResult;
}

/** A cause with all that a report says of it, in any format. */
export interface CauseDigest {
  cause: Cause;
  /** "2.5 points" */
  cost: string;
  /** "battleship.py, line 26, in Board.add_ship" */
  place?: string;
  /** The text of that line. */
  source?: string;
  /** "x = 4, self.size = 4" */
  variables?: string;
  /** Its trail, as it is shown. `isOwn` marks the line to change. */
  trail: { place: string; source: string; note?: string; isOwn: boolean }[];
  advice?: string;
  /** The worked example: the first case, and its failure less what the digest already says. */
  example?: FailingCase & { failure: Failure };
  cases: FailingCase[];
  /** "It fails 12 cases, in Board.add_ship and Whole games." */
  reach: string;
  /** The other rules of the example's section that it breaks, which could hide another bug. */
  alsoBreaks?: string;
}

/** What there is to say of one of a result's causes. */
export function digestOf(result: Result, cause: Cause): CauseDigest {
  const cases = cause.cases.flatMap(({ section: id, name }) => {
    const section = result.sections.find((one) => one.id === id);
    const outcome = section?.cases.find((one) => one.name === name);
    return section && outcome ? [{ section, outcome }] : [];
  });
  const [first] = cases;
  const { file, line, method, points, title } = cause;
  const failure = cause.example ?? first?.outcome.failure;
  const isTraceTold = failure?.trace?.every((frame) =>
    [cause, ...(cause.trail ?? [])].some((one) => one.file === frame.file && one.line === frame.line),
  );
  const hasExample = first && failure && !/^(starter$|slip )/.test(cause.key);
  const advice = cause.advice ?? failure?.advice;
  const titles = [...new Set(cases.map(({ section }) => section.title))];
  const where = titles.length > 3 ? counted(titles.length, "section") : titles.join("; ");
  const broken = new Set(
    cases.flatMap(({ section, outcome }) =>
      section === first?.section && !outcome.hidden && outcome.rule !== first.outcome.rule
        ? [outcome.rule]
        : [],
    ),
  );
  const rules =
    first?.section.rules?.filter(({ id }) => broken.has(id)).map((rule) => `"${rule.title}"`) ?? [];
  const extra = isExtraCredit(cause, result.sections) ? " of extra credit" : "";
  return {
    cause,
    alsoBreaks:
      cause.key.startsWith("answer") && rules.length > 0 ? `It also fails ${listed(rules, 3)}.` : undefined,
    cost: points === 0 ? "not scored" : `${pointsText(points)} ${points === 1 ? "point" : "points"}${extra}`,
    place:
      file &&
      `${file}, line ${line}${method && !title.split(" ").includes(method) ? `, in ${clipped(method, 60)}` : ""}`,
    source: cause.source && visible(clipped(cause.source, 160)),
    trail: (cause.trail ?? []).map((one) => ({
      place: one.file === file ? String(one.line) : `${one.file}:${one.line}`,
      source: visible(clipped(one.source ?? "", 160)),
      note: one.note && visible(one.note),
      isOwn: one.file === file && one.line === line,
    })),
    variables: (cause.trail ? undefined : cause.variables)
      ?.map(({ name, value }) => visible(`${name} = ${value}`))
      .join(", "),
    advice: advice && proseExcerpt(advice),
    example: hasExample
      ? {
          ...first,
          failure: {
            ...failure,
            reason: failure.reason === `${title}.` ? "" : failure.reason,
            advice: undefined,
            // Its reason has named the exception that is due, and said that none came.
            ...(failure.kind === "no-exception" && {
              expected: undefined,
              actual: failure.actual?.includes(";") ? failure.actual : undefined,
            }),
            trace: isTraceTold ? undefined : failure.trace,
          },
        }
      : undefined,
    cases,
    reach: `It ${cause.blocks ? "holds up" : "fails"} ${counted(cases.length, "case")}, in ${where}.`,
  };
}

/** "3 things to fix" */
export const causesTitle = (count: number): string => `${counted(count, "thing")} to fix`;

/** A case's name, with whatever sets it apart from an ordinary one. */
export function caseTitle({ name, hidden, points, failure }: CaseResult): string {
  return `${name}${hidden && failure ? " (hidden)" : ""}${points === 0 ? " (not scored)" : ""}`;
}

/** Whether a case got far enough for its own failure to be worth reading. */
export function isWorthReading({ failure, blockedBy, status }: CaseResult): boolean {
  return (
    failure !== undefined &&
    !blockedBy &&
    status !== "skipped" &&
    failure.kind !== "load" &&
    failure.kind !== "missing"
  );
}
