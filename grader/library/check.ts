import type { GradeOptions } from "../engine/grade-submission.ts";
import type { Judges } from "../model/judge.ts";
import type { Result } from "../model/result.ts";
import { gradeWork } from "./grade-work.ts";
import { prepareWork } from "./prepare-work.ts";
import { withRunner } from "./with-runner.ts";

/** The flags of `shipshape check`. */
export interface CheckOptions extends GradeOptions {
  /** A bundled assignment's id, or a folder. By default the submission's files tell. */
  assignment?: string;
  /** Run only the case with this name, or with this part of a name. */
  case?: string;
  /** Leave out the hidden cases, and give the student's view. */
  public?: boolean;
  /** A Python executable, or "embedded". */
  python?: string;
  isolation?: "auto" | "none";
}

/** Grades the folder, zip or file at `path`. A fault in the options or the cases rejects with a `UsageError`. */
export async function check(path: string, options: CheckOptions, judges: Judges): Promise<Result> {
  const work = await prepareWork(path, { ...options, judges });
  const { seed, whitespace, section, waive, python, isolation } = options;
  return withRunner({ python, isolation }, (runner) =>
    gradeWork(work, runner, { seed, whitespace, section, waive, case: options.case, public: options.public }),
  );
}
