import type { Assignment, Case, Step } from "../model/assignment.ts";
import { publicPart } from "../model/public-part.ts";
import { hashOf } from "../support/files.ts";

/** The assignment with the two hashes of what it means. Comments, layout and line ends change neither. */
export function withVersions(read: Omit<Assignment, "fingerprint" | "casesVersion">): Assignment {
  const sections = read.sections.map((section) => ({
    ...section,
    cases: section.cases.map((testCase) => meaningOf(testCase, stepMeaning)),
  }));
  const assignment = {
    ...read,
    fingerprint: hashOf(JSON.stringify({ ...read, sections, packages: read.packages?.digest })),
    casesVersion: "",
  };
  return { ...assignment, casesVersion: casesVersionOf(publicPart(assignment)) };
}

/** Whatever hidden cases have a say in stays out: their number, each case's share of points, and what was inferred. */
function casesVersionOf({ fingerprint, title, mends, sections, packages, ...settings }: Assignment): string {
  const written = sections
    .filter(({ cases }) => cases.length > 0)
    .map(({ id, points, file, tier, extraCredit, rules = [], cases }) => [
      [
        id,
        points,
        file,
        tier,
        rules.map((rule) => [rule.id, rule.points]),
        ...(extraCredit ? ["extra credit"] : []),
      ],
      cases
        .map((one) =>
          JSON.stringify({ ...meaningOf(one, stepAsWritten), points: undefined, builtIns: undefined }),
        )
        .sort(),
    ]);
  return hashOf(
    JSON.stringify([{ ...settings, packages: packages && [packages.names, packages.versions] }, written]),
  ).slice(0, 8);
}

function meaningOf({ at: _place, ...testCase }: Case, ofStep: (step: Step) => object): object {
  if (testCase.kind !== "steps") return testCase;
  const { steps, either } = testCase;
  return {
    ...testCase,
    steps: steps.map(ofStep),
    either: either && { ...either, others: either.others.map((way) => way.map(ofStep)) },
  };
}

function stepMeaning({ at: _line, statement, ...step }: Step): object {
  return { run: statement.source, ...step };
}

function stepAsWritten({ at, statement, calls, innerCalls, isIndirect, ...step }: Step): object {
  return { run: statement.source, ...step };
}
