import type { Assignment } from "../../model/assignment.ts";
import { total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import type { Submission } from "../../model/submission.ts";
import { type Adjustment, withAction } from "../records/adjustment.ts";
import type { Graded } from "../records/record.ts";
import type { Outcome, Run } from "../store/store.ts";
import { casesNamed, failingCases, withExcuses } from "./excused.ts";
import { mendTarget, withMends } from "./mended.ts";

/** What a submission's code earns with its waivers, mends and excuses. Those that have no effect become idle. */
export function codeResult(
  assignment: Assignment,
  submission: Submission,
  rows: readonly Adjustment[],
  outcomeOf: (run: Run) => Outcome,
): Graded {
  const [waivers, excuses] = [withAction(rows, "waive"), withAction(rows, "excuse")];
  const run: Run = {
    submission,
    waive: [...new Set(waivers.map(({ value }) => value))].sort(),
    mends: "much-lost",
  };
  const excused = ({ result }: Outcome): Result => withExcuses(result, excuses, assignment);
  let outcome = outcomeOf(run);

  const mends = withAction(rows, "mend");
  if (mends.length > 0) {
    const mended = withMends(run, mends.map(({ value }) => mendTarget(value.at)).sort(), outcomeOf);
    const applied = mends.filter(({ value }) => mended.applied.includes(mendTarget(value.at)));
    const points = total(applied, ({ value }) => value.points);
    const isLower = Math.max(0, excused(mended).score - points) < excused(outcome).score;
    for (const row of mends) {
      const { at } = row.value;
      const where = at ? `at ${mendTarget(at)}` : "for their code";
      if (applied.includes(row)) {
        if (isLower) row.idle = "the mend costs more than it gains";
      } else if (row.row === 0 || mended.result.causes.length === 0) row.idle = `no mend was found ${where}`;
      else {
        // Other cases or another release may lose a mend that is in a sheet, and with it the student's points.
        const message = `No mend is found ${where} now. Drop the row, and give points if they are due.`;
        row.waits = { why: "changed", message, isExclusive: true };
      }
    }
    if (applied.length > 0 && !isLower)
      outcome = { key: mended.key, result: { ...mended.result, mended: { diff: mended.diff, points } } };
  }

  for (const row of waivers) {
    if (submission.language === "python" && !outcome.result.violations.some(({ rule }) => rule === row.value))
      row.idle = `no use of ${row.value} was found in their work`;
  }
  for (const row of excuses.filter(({ value }) => failingCases(value, outcome.result).length === 0)) {
    const { section } = row.value;
    if (casesNamed(row.value, assignment.sections).length > 0) row.idle = "they pass those cases";
    else if (failingCases({ section }, excused(outcome)).length === 0) row.idle = "there is no such case now";
    else {
      const message = `There is no such case now, and they fail others of ${section}. Was it renamed?`;
      row.waits = { why: "changed", message, isExclusive: true };
    }
  }
  const result = excused(outcome);
  return { ...result, grading: { key: outcome.key, score: result.score, letter: result.letter } };
}
