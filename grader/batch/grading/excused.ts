import { letterOf } from "../../engine/score.ts";
import { cleanCell } from "../../intake/table.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Cause } from "../../model/cause.ts";
import { caseFinder, priced } from "../../model/cause-costs.ts";
import { earnedBy, rounded, total } from "../../model/points.ts";
import type { CaseResult, Result } from "../../model/result.ts";
import { isZeroed } from "../../reports/digest/scores.ts";
import type { Decision } from "../records/adjustment.ts";

/** Some cases of one section: all of them, or those that `part` names. */
export type Excuse = Extract<Decision, { action: "excuse" }>["value"];

/** The cases of an assignment or a result that an excuse names: a case by its name, or else a rule by its id. */
export function casesNamed<Case extends { name: string; rule?: string }>(
  { section, part }: Excuse,
  sections: readonly { id: string; cases: Case[] }[],
): Case[] {
  const { cases = [] } = sections.find(({ id }) => id.toLowerCase() === section.toLowerCase()) ?? {};
  if (part === undefined) return cases;
  const named = cases.filter(({ name }) => cleanCell(name) === part);
  return named.length > 0 ? named : cases.filter(({ rule }) => rule?.toLowerCase() === part.toLowerCase());
}

/** The cases that an excuse turns into passes. */
export const failingCases = (excuse: Excuse, { sections }: Result): CaseResult[] =>
  casesNamed(excuse, sections).filter(({ status }) => status !== "passed");

/** A result in which the cases of these rows count as passed. */
export function withExcuses(
  result: Result,
  rows: readonly { value: Excuse }[],
  assignment: Assignment,
): Result {
  const excused = new Set(rows.flatMap(({ value }) => failingCases(value, result)));
  if (excused.size === 0) return result;
  const passed = (outcome: CaseResult): CaseResult => {
    const { name, points, hidden, rule } = outcome;
    return excused.has(outcome) ? { name, status: "passed", points, hidden, rule, excused: true } : outcome;
  };
  const sections = result.sections.map((section) => {
    const cases = section.cases.map(passed);
    const scoreOf = (id: string): number => total(cases, (one) => (one.rule === id ? earnedBy(one) : 0));
    const rules = section.rules?.map((rule) => ({ ...rule, score: scoreOf(rule.id) }));
    return { ...section, cases, score: total(cases, earnedBy), rules };
  });
  const gain = total(sections, ({ score }) => score) - total(result.sections, ({ score }) => score);
  const find = caseFinder(result.sections);
  const causes = result.causes.map((cause): Cause => {
    const outcomes = cause.cases.flatMap((one) => find(one) ?? []).filter((one) => excused.has(one));
    const others = gain - total(outcomes, (one) => one.points - earnedBy(one));
    const mend = cause.mend && {
      ...cause.mend,
      score: Math.min(result.maxScore, rounded(cause.mend.score + others)),
    };
    return { ...cause, mend, cases: cause.cases.filter((one) => !excused.has(find(one) as CaseResult)) };
  });
  const caseScore = rounded(result.caseScore + gain);
  const grade = isZeroed(result) ? {} : { score: caseScore, letter: letterOf(assignment, sections) };
  return { ...result, ...grade, sections, caseScore, causes: priced(causes, { sections }) };
}

/** The values of the fewest `excuse` rows that cover the cases which the cause at a place alone fails. */
export function excusesFor(place: number, { sections, causes }: Result): string[] {
  const values = sections.flatMap(({ id, cases }) => {
    const names = new Set(
      causes[place]?.cases.flatMap((one) => (one.section === id && one.share === undefined ? one.name : [])),
    );
    const areAll = (some: CaseResult[]): boolean =>
      some.length > 1 && some.every(({ name }) => names.has(name));
    if (names.size === 0 || areAll(cases)) return names.size === 0 ? [] : id;
    return cases
      .filter(({ name }) => names.has(name))
      .map(
        ({ name, rule }) =>
          `${id}/${rule && areAll(cases.filter((one) => one.rule === rule)) ? rule : cleanCell(name)}`,
      );
  });
  return [...new Set(values)];
}
