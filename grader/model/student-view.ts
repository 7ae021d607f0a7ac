import type { CaseResult, Result } from "./result.ts";

/** The result as its student may see it: of a hidden case, only its points and whether it passed. */
export function studentView(result: Result): Result {
  const sections = result.sections.map((section) => {
    let number = 0;
    const cases = section.cases.map((outcome): CaseResult => {
      if (!outcome.hidden) return outcome;
      number += 1;
      const status = outcome.status === "passed" ? "passed" : "failed";
      return {
        name: `hidden case ${number}`,
        status,
        points: outcome.points,
        hidden: true,
        rule: outcome.rule,
      };
    });
    return { ...section, cases };
  });
  return { ...result, sections };
}
