import { isStudents, MISSED } from "../engine/student-tests.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Cause } from "../model/cause.ts";
import { priced } from "../model/cause-costs.ts";
import type { Result } from "../model/result.ts";

/** The result with a cause for each bug that the student's tests let through, and for each fault of the tests themselves. */
export function withTestCauses(result: Result, { sections }: Assignment): Result {
  const causes = new Map<string, Cause>();
  for (const { id, cases } of sections) {
    const outcomes = result.sections.find((section) => section.id === id)?.cases ?? [];
    const names = cases.filter(isStudents).map(({ name }) => name);
    for (const { name, failure, hidden, hint, points } of outcomes.filter((one) =>
      names.includes(one.name),
    )) {
      if (!failure) continue;
      const isMissed = failure.reason === MISSED.reason;
      const title = isMissed
        ? `Your tests miss a bug: ${name}`
        : failure.reason.replace(/(, \w|\. |\.$).*/s, "");
      const { file, line, source } = failure.trace?.at(-1) ?? {};
      const key = `tests ${id} ${isMissed ? name : failure.kind + title.replace(/^\S+/, "")}`;
      const cause = causes.get(key) ?? {
        ...{ title, key, points: 0, file, line, source, cases: [] },
        ...(isMissed ? { hidden, hint } : points > 0 && { blocks: true as const }),
      };
      causes.set(key, { ...cause, cases: [...cause.cases, { section: id, name }] });
    }
  }
  return causes.size > 0
    ? { ...result, causes: priced([...result.causes, ...causes.values()], result) }
    : result;
}
