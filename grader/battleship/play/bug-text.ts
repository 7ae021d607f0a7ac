import { failureText } from "../../reports/text/failure-text.ts";
import type { Bug, Offer } from "./bug.ts";

/** A bug for the terminal: the explanation that `check` gives, and then the case. */
export function bugText({ failure, offer }: Bug, color: boolean): string {
  return `${failureText(failure, { color })}\n${offer ? offerText(offer) : ""}`;
}

/** A case and where to put it, unindented for copying. */
export function offerText({ fileName, yaml }: Offer): string {
  return `\nTo keep this position as a test, save these lines as ${fileName}\nin the assignment's folder:\n\n${yaml}`;
}
