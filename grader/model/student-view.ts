import { groupBy } from "../support/group-by.ts";
import type { CaseShare, Cause } from "./cause.ts";
import { priced } from "./cause-costs.ts";
import type { CaseResult, Result, SectionResult } from "./result.ts";

/** The result as its student may see it: of a hidden case, only its points and whether it passed, and no mend. */
export function studentView(result: Result): Result {
  const shown = new Map<string, { name: string; title: string }>();
  const sections = result.sections.map((section) => {
    let number = 0;
    const cases = section.cases.map((outcome): CaseResult => {
      if (!outcome.hidden) return outcome;
      number += 1;
      const name = `hidden case ${number}`;
      const { points, rule, earned } = outcome;
      shown.set(`${section.id}/${outcome.name}`, { name, title: hiddenTitle(section, outcome) });
      return {
        name,
        status: outcome.status === "passed" ? "passed" : "failed",
        points,
        hidden: true,
        ...(earned !== undefined && { earned }),
        ...(rule && { rule }),
      };
    });
    return { ...section, cases };
  });

  const shownOf = ({ section, name }: CaseShare) => shown.get(`${section}/${name}`);
  const renamed = (one: CaseShare): CaseShare => ({ ...one, name: shownOf(one)?.name ?? one.name });
  const open = result.causes
    .filter(({ hidden }) => !hidden)
    .map(({ mend: _mend, ...cause }) => ({ ...cause, cases: cause.cases.map(renamed) }));
  // What only hidden cases show is told by its rule, which is public, and by nothing that was seen.
  const unseen = result.causes.flatMap(({ hidden, cases }) => (hidden ? cases : []));
  const byRule = [...groupBy(unseen, (one) => shownOf(one)?.title ?? "A hidden case fails")].map(
    ([title, cases]): Cause => ({
      title,
      points: 0,
      key: title,
      cases: cases.map(renamed),
      hidden: true,
      advice: HIDDEN_ADVICE,
    }),
  );
  return { ...result, sections, causes: priced([...open, ...byRule], { sections }) };
}

const HIDDEN_ADVICE = "Hidden cases try the same things as the others, on other data. Try some of your own.";

function hiddenTitle({ title, rules }: SectionResult, { rule }: CaseResult): string {
  const broken = rules?.find(({ id }) => id === rule);
  return `${title} fails a hidden case${broken ? ` of the rule "${broken.title}"` : ""}`;
}
