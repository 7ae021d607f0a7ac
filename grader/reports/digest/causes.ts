import type { Cause } from "../../model/cause.ts";
import { total } from "../../model/points.ts";
import type { CaseResult, Result } from "../../model/result.ts";

/** A result's causes. One that was stored without any gets a cause for each distinct reason of a section. */
export function causesOf(result: Result): Cause[] {
  if (result.causes) return result.causes;
  const groups = new Map<string, { section: string; outcome: CaseResult }[]>();
  for (const { id, cases } of result.sections) {
    for (const outcome of cases.filter(({ status }) => status !== "passed")) {
      const { failure, blockedBy } = outcome;
      const scope = failure?.kind === "load" || failure?.kind === "missing" ? "" : id;
      const key = blockedBy ? `blocked ${blockedBy.name}` : `${scope} ${failure?.reason ?? "hidden"}`;
      groups.set(key, [...(groups.get(key) ?? []), { section: id, outcome }]);
    }
  }
  return [...groups].map(([key, members]): Cause => {
    const { failure, hint } = members[0]?.outcome ?? {};
    const { file, line, source } = failure?.trace?.at(-1) ?? {};
    const cases = members.map(({ section, outcome }) => ({ section, name: outcome.name }));
    const points = total(members, ({ outcome }) => outcome.points);
    return { title: failure?.reason ?? "A hidden case fails", points, file, line, source, key, cases, hint };
  });
}
