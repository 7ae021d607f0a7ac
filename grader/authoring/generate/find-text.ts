import { failureSummary } from "../failure-summary.ts";
import type { Departure, Find } from "./against.ts";

/** How the submission fails a find, and whether that is news to the suite. */
export function findText({ failure, section, isCaught }: Find): string {
  const news = isCaught
    ? `It already loses points in ${section.id}. Keep the case only if this is another bug, or a clearer case.`
    : `It passes every other case of ${section.id}, so the suite had missed this.`;
  return `The model solution passes it. The submission fails it: ${failure ? failureSummary(failure) : ""}\n${news}`;
}

/** Where else to look. */
export function othersText(others: readonly Departure[]): string {
  const names = others.map(
    ({ section, isCaught }) => `${section.id} (${isCaught ? "caught" : "not caught"})`,
  );
  return `It also departs in ${names.join(", ")}. If that is another bug, run this again with --section.`;
}
