import type { Attempt } from "../../intake/download/student.ts";
import { latenessOf, penaltyOf, type Terms } from "../records/deadline.ts";

/** The attempts in the order in which they count: those on time, then by their penalty, and the latest first. */
export function rankAttempts<One extends Omit<Attempt, "parts">>(
  attempts: readonly One[],
  terms: Terms,
): One[] {
  const costOf = (attempt: One): number => {
    const lateness = latenessOf(attempt, terms);
    return terms.due && lateness.late ? 1 + penaltyOf(lateness, terms).percent : 0;
  };
  return attempts.toReversed().sort((a, b) => costOf(a) - costOf(b));
}
