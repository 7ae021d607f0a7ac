/** A fault in the command, the cases or the set-up, never in a submission. Its message is shown as it is. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
