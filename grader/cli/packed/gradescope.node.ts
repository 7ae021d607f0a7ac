// What `run_autograder` runs, given the folder that stands for /autograder. Only staff see what it prints.
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AmbiguousSubmissionError } from "../../intake/locate.ts";
import { gradeWork } from "../../library/grade-work.ts";
import { withRunner } from "../../library/with-runner.ts";
import type { Isolation } from "../../model/execution.ts";
import { ASSIGNMENT_FILE, packedWork } from "../../pack/packed-work.ts";
import { gradescopeNotice } from "../../reports/gradescope.ts";
import { renderResult } from "../../reports/render.ts";
import { resultText } from "../../reports/text/result-text.ts";
import { reportError } from "../run-program.ts";

// The error itself goes to staff alone, since it could quote a hidden case.
const GRADER_FAULT =
  "The autograder failed. This is no fault of your submission, and this 0 is not your grade. Please tell the course staff.";

/** Without Landlock, another user still cannot open what `run_autograder` has closed. */
const mayRunWith = ({ mechanisms }: Isolation): boolean =>
  mechanisms.includes("unprivileged-user") && mechanisms.includes("seccomp");

async function grade(root: string): Promise<string> {
  const work = await packedWork(join(root, "submission"), join(root, "source", ASSIGNMENT_FILE));
  const result = await withRunner({ mayRunWith }, (runner) => gradeWork(work, runner));
  process.stdout.write(resultText(result, { depth: "cases" }));
  return renderResult(result, "gradescope");
}

function noticeOf(error: unknown): string {
  reportError(error);
  if (!(error instanceof AmbiguousSubmissionError)) return gradescopeNotice(GRADER_FAULT, "grader");
  const message =
    `Your submission was not graded, because more than one of its files could be ${error.wanted}: ` +
    `${error.paths.slice(0, 10).join(", ")}. Submit again, with only the one that you mean.`;
  return gradescopeNotice(message, "submission");
}

const [root = "/autograder"] = process.argv.slice(2);
const results = join(root, "results", "results.json");
await writeFile(`${results}.partial`, await grade(root).catch(noticeOf));
await rename(`${results}.partial`, results);
