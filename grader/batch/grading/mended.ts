import { diffLines } from "diff";
import { applyMends, diffOf, sourceOf } from "../../diagnosis/mends/diffs.ts";
import type { WorkOptions } from "../../library/grade-work.ts";
import type { Cause } from "../../model/cause.ts";
import type { Result } from "../../model/result.ts";
import { edited, type Submission } from "../../model/submission.ts";
import type { Files } from "../../support/files.ts";
import { type CodeLine, namesFile } from "../records/adjustment.ts";
import type { Grading } from "../records/record.ts";

const ALL = "";

/** Which mends an adjustment accepts: the one at `FILE:LINE`, or all. */
export const mendTarget = (at?: CodeLine): string => (at ? `${at.file}:${at.line}` : ALL);

const accepts = (target: string, { mend, file, line }: Cause): boolean =>
  mend !== undefined && (target === ALL || namesFile(target, `${file}:${line}`));

/** Grades a submission with the mends that staff accepted. Its files and its causes' lines stay the student's own. */
export async function gradeMended(
  submission: Submission,
  targets: readonly string[],
  grade: (submission: Submission, search: WorkOptions["mends"]) => Promise<Result>,
): Promise<{ result: Result; mends?: Grading["mends"] }> {
  const own = await grade(submission, targets.length > 0 ? "always" : "much-lost");
  const applied: string[] = [];
  let [result, files] = [own, submission.files];
  // One mend may bring another to light, which staff then accept too.
  for (;;) {
    const { causes } = result;
    const next = targets.filter(
      (target) => !applied.includes(target) && causes.some((cause) => accepts(target, cause)),
    );
    if (next.length === 0) break;
    applied.push(...next);
    files = applyMends(
      files,
      causes.filter((cause) => next.some((target) => accepts(target, cause))),
    );
    result = await grade(edited(submission, files), next.includes(ALL) ? "never" : "always");
    result.causes = result.causes.map((cause) => atOwnLine(cause, submission.files, files));
  }
  if (applied.length === 0) return { result };
  const diffs = [...files.keys()].map((path) =>
    diffOf(path, textIn(submission.files, path), textIn(files, path)),
  );
  const mended = { diff: diffs.join(""), points: 0 };
  return { result: { ...result, files: own.files, mended }, mends: { applied, before: own.score } };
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
