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
    title: "Banned features: the grade is 0",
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
    const title = wording.kind === "zero" && result.score !== 0 ? "Banned features" : wording.title;
    return found.length > 0 ? [{ ...wording, title, uses, omitted: found.length - uses.length }] : [];
  });
}
