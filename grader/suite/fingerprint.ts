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
function casesVersionOf(assignment: Assignment): string {
  const { fingerprint, title, mends, givenAsserts, sections, packages, tests, ...settings } = assignment;
  // A hidden test leaves blank lines where it was taken out.
  const testFiles = Object.entries(tests?.shown ?? {}).map(([path, text]) => [
    path,
    typeof text === "string"
      ? text.replaceAll(/(\r?\n)+(?=[ \t]*(def |class |@|if __name__)|$)/g, "\n")
      : text,
  ]);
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
    JSON.stringify([
      { ...settings, packages: packages && [packages.names, packages.versions] },
      testFiles,
      written,
    ]),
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
