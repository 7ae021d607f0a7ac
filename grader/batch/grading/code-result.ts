import { diffLines } from "diff";
import { applyMends, diffOf, sourceOf } from "../../diagnosis/mends/diffs.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Cause } from "../../model/cause.ts";
import { total } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { edited, type Submission } from "../../model/submission.ts";
import { isZeroed } from "../../reports/digest/scores.ts";
import type { Files } from "../../support/files.ts";
import { type Adjustment, type CodeLine, namesFile, withAction } from "../records/adjustment.ts";
import type { Graded } from "../records/record.ts";
import type { Outcome, Run } from "../store/store.ts";
import { casesNamed, failingCases, withExcuses } from "./excused.ts";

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

const ALL = "";

/** Which mends an adjustment accepts: the one at `FILE:LINE`, or all. */
const mendTarget = (at?: CodeLine): string => (at ? `${at.file}:${at.line}` : ALL);

const accepts = (target: string, { mend, file, line }: Cause): boolean =>
  mend !== undefined && (target === ALL || namesFile(target, `${file}:${line}`));

/** What a run gives with those of the `targets` that it has mends for. Its files and lines stay the student's own. */
function withMends(
  run: Run,
  targets: readonly string[],
  outcomeOf: (run: Run) => Outcome,
): Outcome & { applied: string[]; diff: string } {
  const { submission } = run;
  const quick = outcomeOf(run);
  const isFound = (target: string): boolean =>
    target !== ALL && quick.result.causes.some((cause) => accepts(target, cause));
  const own = targets.every(isFound) ? quick : outcomeOf({ ...run, mends: "always", estimate: quick.result });
  const applied: string[] = [];
  let [{ key, result }, files] = [own, submission.files];
  // One mend may bring another to light, which staff then accept too.
  for (;;) {
    const { causes } = result;
    const next = targets.filter(
      (target) => !applied.includes(target) && causes.some((cause) => accepts(target, cause)),
    );
    if (next.length === 0) break;
    applied.push(...next);
    const accepted = causes.filter((cause) => next.some((target) => accepts(target, cause)));
    files = applyMends(files, accepted);
    const mends = next.includes(ALL) ? "never" : "always";
    ({ key, result } = outcomeOf({
      ...run,
      submission: edited(submission, files),
      mends,
      estimate: estimateOf(result, accepted),
    }));
    result = { ...result, causes: result.causes.map((cause) => atOwnLine(cause, submission.files, files)) };
  }
  const diffs = [...files.keys()].map((path) =>
    diffOf(path, textIn(submission.files, path), textIn(files, path)),
  );
  return { key, result: { ...result, files: own.result.files }, applied, diff: diffs.join("") };
}

/** Each mend was proved alone, so this is exact for one. */
function estimateOf(result: Result, accepted: readonly Cause[]): Result {
  const caseScore = Math.max(...accepted.map(({ mend }) => mend?.score ?? 0));
  return { ...result, caseScore, score: isZeroed(result) ? 0 : caseScore, causes: [] };
}

const textIn = (files: Files, path: string): string => sourceOf(files.get(path) ?? new Uint8Array());

/** A mend that adds or drops a line moves all those below it. */
function atOwnLine(cause: Cause, own: Files, mended: Files): Cause {
  const { file, line } = cause;
  if (file === undefined || line === undefined || !own.has(file)) return cause;
  let [before, after] = [0, 0];
  for (const { added, removed, count } of diffLines(textIn(own, file), textIn(mended, file))) {
    if (!removed && line <= after + count)
      return { ...cause, line: Math.max(1, before + (added ? 0 : line - after)) };
    if (!added) before += count;
    if (!removed) after += count;
  }
  return cause;
}
