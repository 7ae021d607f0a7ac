import { failureSummary } from "../failure-summary.ts";
import type { Find } from "./against.ts";

/** What a TA needs to know of a find: how the submission fails it, whether it is new, and where else to look. */
export function findText({ failure, section, isCaught, others }: Find): string {
  const lines = [
    `The model solution passes it. The submission fails it: ${failure ? failureSummary(failure) : ""}`,
    isCaught
      ? `It already loses points in ${section.id}. Keep the case only if this is another bug, or a clearer case.`
      : `It passes every other case of ${section.id}, so the suite had missed this.`,
  ];
  if (others.length > 0) {
    const names = others.map((other) => `${other.section.id} (${other.isCaught ? "caught" : "not caught"})`);
    lines.push(
      `It also departs in ${names.join(", ")}. If that is another bug, run this again with --section.`,
    );
  }
  return lines.join("\n");
}
