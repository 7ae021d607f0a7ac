import type { Failure } from "../../model/failure.ts";
import type { Result } from "../../model/result.ts";
import { proseExcerpt } from "./excerpts.ts";

/** A file that is missing or cannot be imported. It belongs to no one section, so a report shows it by itself. */
export interface LoadFailure {
  id: string;
  title: string;
  failure: Failure;
  /** Completes "3 cases ...". */
  predicate: string;
}

/** Each distinct reason why a file did not load. */
export function loadFailuresOf({ sections }: Result): LoadFailure[] {
  const found: LoadFailure[] = [];
  for (const { failure } of sections.flatMap(({ cases }) => cases)) {
    if (failure?.kind !== "load" || found.some((one) => isSameLoad(one.failure, failure))) continue;
    const file = failure.trace?.at(-1)?.file;
    const title = `${file ?? "A file"} did not load`;
    const predicate = file
      ? `could not run, because ${title}.`
      : `could not run. ${proseExcerpt(failure.reason)}`;
    found.push({ id: `load.${found.length + 1}`, title, failure, predicate });
  }
  return found;
}

/** Whether two failures are one file's failure to load. */
export function isSameLoad(one: Failure, other: Failure): boolean {
  const [here, there] = [one.trace?.at(-1), other.trace?.at(-1)];
  // A reason names the file that was asked for, which may only have imported the one at fault.
  const isSameError = here !== undefined && one.actual !== undefined && one.actual === other.actual;
  return (
    one.kind === other.kind &&
    (one.reason === other.reason || isSameError) &&
    here?.file === there?.file &&
    here?.line === there?.line
  );
}
