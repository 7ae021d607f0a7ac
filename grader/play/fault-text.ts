import { failureText } from "../reports/text/failure-text.ts";
import type { Fault } from "./fault.ts";

/** A fault for the terminal: the explanation that `check` gives, and then the case, unindented for copying. */
export function faultText({ failure, offer }: Fault, color: boolean): string {
  const explanation = `${failureText(failure, { color })}\n`;
  if (!offer) return explanation;
  const invitation = `To keep this position as a test, save these lines as ${offer.fileName} beside assignment.yaml:`;
  return `${explanation}\n${invitation}\n\n${offer.yaml}`;
}
