import { join } from "node:path";
import type { CheckOptions } from "../library/check.ts";
import type { Result } from "../model/result.ts";
import { temporaryFolder } from "./folders.ts";
import { gradeSample } from "./grade-sample.ts";
import { TINY_MANIFEST } from "./tiny-assignment.ts";

/** Grades `source` as the `work.py` of the tiny assignment. `files` are its case files, and may replace its manifest. */
export function gradeTiny(
  files: Record<string, string>,
  source: string,
  options: CheckOptions = {},
): Promise<Result> {
  const assignment = temporaryFolder({ "assignment.yaml": TINY_MANIFEST, ...files });
  return gradeSample(assignment, join(temporaryFolder({ "work.py": source }), "work.py"), options);
}
