import type { Result, Violation } from "../../model/result.ts";
import { clipped } from "../../support/wording.ts";

/** The uses of banned features that have the same consequence. */
export interface ViolationGroup {
  kind: "zero" | "review" | "waived";
  title: string;
  explanation: string;
  /** `place` is "src/easy_computer.py, line 9". */
  uses: { place: string; name: string; source: string }[];
  /** How many more there are than `uses` lists. */
  omitted: number;
}

const MOST_USES = 20;

const WORDING = [
  {
    kind: "zero",
    explanation: "The course bans these. Rewrite each with plain loops and if statements, then check again.",
  },
  {
    kind: "review",
    title: "Marked for review",
    explanation:
      "These may be outside what the course allows. They cost nothing here, but the course may give no credit for code that uses them. Ask your instructor, or do without them.",
  },
  {
    kind: "waived",
    title: "Allowed by exception",
    explanation: "A waiver covers these, so they cost nothing.",
  },
] as const;

const isLack = ({ rule }: Violation): boolean => rule.startsWith("missing-");

/** Plain loops are no way out of a ban on a statement or a call, or of a lack. */
function rewordingFor(kind: ViolationGroup["kind"], found: readonly Violation[]): { explanation?: string } {
  const hasLack = found.some(isLack);
  if (kind === "review" && hasLack) {
    return {
      explanation:
        "These may fall short of what the course asks. They cost nothing here, but staff will look at them.",
    };
  }
  if (kind !== "zero" || !found.some(({ rule }) => /^(?:banned|missing)-/.test(rule))) return {};
  const advice = [
    !found.every(isLack) && "Rewrite each line without what the course bans.",
    found.some(({ rule }) => rule === "missing-recursion") &&
      "A function that must be recursive has to call itself, or a helper that does.",
    found.some(({ rule }) => rule === "missing-docstring") &&
      'A docstring is a """string""" on the first line of the body. A comment is not one.',
  ];
  const explanation = [...advice.filter(Boolean), "Then check again."].join(" ");
  return { explanation };
}

const kindOf = ({ waived, severity }: Violation): ViolationGroup["kind"] => (waived ? "waived" : severity);

/** A result's violations by consequence, the gravest first. */
export function violationGroups(result: Result): ViolationGroup[] {
  return WORDING.flatMap((wording) => {
    const found = result.violations.filter((violation) => kindOf(violation) === wording.kind);
    const uses = found.slice(0, MOST_USES).map(({ file, line, name, source }) => ({
      place: `${file}, line ${line}`,
      name: clipped(name, 60),
      source: clipped(source.trim(), 160),
    }));
    const subject = found.some(isLack) ? "Against the course's rules" : "Banned features";
    const title =
      wording.kind === "zero" ? subject + (result.score === 0 ? ": the grade is 0" : "") : wording.title;
    return found.length > 0
      ? [
          {
            ...wording,
            ...rewordingFor(wording.kind, found),
            title,
            uses,
            omitted: found.length - uses.length,
          },
        ]
      : [];
  });
}
