/** A fault in the command, the cases or the set-up, never in a submission. Its message is shown as it is. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Code that the grader has edited was to run, and no Python that could run it is contained. */
export class UncontainedEditError extends UsageError {}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
