import { diffLines } from "diff";
import { applyMends, diffOf, sourceOf } from "../../diagnosis/mends/diffs.ts";
import type { Cause } from "../../model/cause.ts";
import type { Result } from "../../model/result.ts";
import { edited } from "../../model/submission.ts";
import { isZeroed } from "../../reports/digest/scores.ts";
import type { Files } from "../../support/files.ts";
import { type CodeLine, namesFile } from "../records/adjustment.ts";
import type { Outcome, Run } from "../store/store.ts";

const ALL = "";

/** Which mends an adjustment accepts: the one at `FILE:LINE`, or all. */
export const mendTarget = (at?: CodeLine): string => (at ? `${at.file}:${at.line}` : ALL);

const accepts = (target: string, { mend, file, line }: Cause): boolean =>
  mend !== undefined && (target === ALL || namesFile(target, `${file}:${line}`));

/** What a run gives with those of the `targets` that it has mends for. Its files and lines stay the student's own. */
export function withMends(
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
