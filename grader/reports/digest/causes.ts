import type { Cause } from "../../model/cause.ts";
import { priced } from "../../model/cause-costs.ts";
import type { Failure } from "../../model/failure.ts";
import type { CaseResult, Result, SectionResult } from "../../model/result.ts";
import { clipped, counted, listed } from "../../support/wording.ts";
import { proseExcerpt } from "./excerpts.ts";
import { pointsText } from "./scores.ts";
import { visible } from "./visible.ts";

/** A result's causes. One that was stored without any gets a cause for each distinct reason of a section. */
export function causesOf(result: Result): Cause[] {
  if (result.causes) return result.causes;
  const failing = result.sections.flatMap((section) =>
    section.cases.filter(({ status }) => status !== "passed").map((outcome) => ({ section, outcome })),
  );
  const keyOf = ({ section, outcome: { failure, blockedBy } }: FailingCase): string => {
    const home = failing.find(
      (one) => one.section.id === blockedBy?.section && one.outcome.failure && !one.outcome.blockedBy,
    );
    if (blockedBy) return home ? keyOf(home) : `blocked ${blockedBy.name}`;
    const isShared = failure?.kind === "load" || failure?.kind === "missing";
    return `${isShared ? "" : section.id} ${(isShared && failure.actual) || (failure?.reason ?? "hidden")}`;
  };
  const causes = new Map<string, Cause>();
  for (const one of failing.sort(
    (a, b) => Number(!isWorthReading(a.outcome)) - Number(!isWorthReading(b.outcome)),
  )) {
    const { name, failure, hint, blockedBy } = one.outcome;
    const { file, line, source } = failure?.trace?.at(-1) ?? {};
    const title = failure?.reason.replace(/\.$/, "") ?? `${one.section.title} fails a hidden case`;
    const key = keyOf(one);
    const cause = causes.get(key) ?? {
      title,
      points: 0,
      file,
      line,
      source,
      key,
      cases: [],
      hint: isWorthReading(one.outcome) ? hint?.trim() : undefined,
    };
    cause.cases.push({ section: one.section.id, name });
    causes.set(key, blockedBy || failure?.kind === "load" ? { ...cause, blocks: true } : cause);
  }
  return priced([...causes.values()], result);
}

/** How many causes get a worked example before the reader asks for more. */
export const WORKED_EXAMPLES = 3;

/** A case that a cause fails, in its section. */
export interface FailingCase {
  section: SectionResult;
  outcome: CaseResult;
}

/** A cause with all that a report says of it, in any format. */
export interface Entry {
  cause: Cause;
  /** "2.5 points" */
  cost: string;
  /** "battleship.py, line 26, in Board.add_ship" */
  place?: string;
  /** The text of that line. */
  source?: string;
  /** "x = 4, self.size = 4" */
  variables?: string;
  advice?: string;
  /** The worked example: the first case, and its failure less what the entry already says. */
  example?: FailingCase & { failure: Failure };
  cases: FailingCase[];
  /** "It fails 12 cases, in Board.add_ship and Whole games." */
  reach: string;
  /** The other rules of the example's section that it breaks, which could hide another bug. */
  alsoBreaks?: string;
}

/** What there is to say of one of a result's causes. */
export function entryOf(result: Result, cause: Cause): Entry {
  const cases = cause.cases.flatMap(({ section: id, name }) => {
    const section = result.sections.find((one) => one.id === id);
    const outcome = section?.cases.find((one) => one.name === name);
    return section && outcome ? [{ section, outcome }] : [];
  });
  const [first] = cases;
  const { file, line, method, points, title } = cause;
  const failure = cause.example ?? first?.outcome.failure;
  const isTraceTold = failure?.trace?.every((frame) => frame.file === file && frame.line === line);
  const hasExample = first && failure && cause.key !== "starter";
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
  return {
    cause,
    alsoBreaks:
      cause.key.startsWith("answer") && rules.length > 0 ? `It also fails ${listed(rules, 3)}.` : undefined,
    cost: points === 0 ? "not scored" : `${pointsText(points)} ${points === 1 ? "point" : "points"}`,
    place:
      file &&
      `${file}, line ${line}${method && !title.split(" ").includes(method) ? `, in ${clipped(method, 60)}` : ""}`,
    source: cause.source && visible(clipped(cause.source, 160)),
    variables: cause.variables?.map(({ name, value }) => visible(`${name} = ${value}`)).join(", "),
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
