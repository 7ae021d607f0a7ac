import type { Assignment } from "../model/assignment.ts";
import { publicPart } from "../model/public-part.ts";
import { hashOf } from "../support/files.ts";

/** The assignment with the two hashes of what it means. Comments, layout and line ends change neither. */
export function withVersions(read: Omit<Assignment, "fingerprint" | "casesVersion">): Assignment {
  const fingerprint = hashOf(meaningOf({ ...read, packages: read.packages?.digest }));
  const assignment = { ...read, fingerprint, casesVersion: "" };
  return { ...assignment, casesVersion: casesVersionOf(publicPart(assignment)) };
}

/** What hidden cases have a say in: each case's share of points, and what was inferred. */
const INFERRED = ["points", "builtIns", "calls", "innerCalls", "isIndirect"];

function casesVersionOf(assignment: Assignment): string {
  const { fingerprint, title, mends, givenAsserts, sections, packages, tests, ...settings } = assignment;
  // A hidden test leaves blank lines where it was taken out.
  const testFiles = Object.entries(tests?.shown ?? {}).map(([path, text]) => [
    path,
    path.endsWith(".py") && typeof text === "string"
      ? text.replaceAll(/(\r?\n)+(?=[ \t]*(def |class |@|if __name__)|$)/g, "\n")
      : text,
  ]);
  const written = sections
    .filter(({ cases }) => cases.length > 0)
    .map(({ id, points, file, tier, extraCredit, rules = [], cases }) => [
      [id, points, file, tier, extraCredit, rules.map((rule) => [rule.id, rule.points])],
      cases.map((one) => meaningOf(one, INFERRED)).sort(),
    ]);
  return hashOf(JSON.stringify([settings, packages?.names, packages?.versions, testFiles, written])).slice(
    0,
    8,
  );
}

/** JSON in which no case or step has its place, or the keys `omitted`, and each statement is its source. */
function meaningOf(data: object, omitted: readonly string[] = []): string {
  return JSON.stringify(data, function (key, value) {
    if (typeof this.at !== "object") return value;
    return key === "at" || omitted.includes(key) ? undefined : key === "statement" ? value.source : value;
  });
}
