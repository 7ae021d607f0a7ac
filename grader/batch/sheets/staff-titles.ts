// Sheets that an earlier review wrote end the reason of a points row with a cause's title in brackets, as staff saw it.
// That title may quote a hidden case, and once the code or the cases change, nothing tells it from a remark of staff's own.
import type { Assignment } from "../../model/assignment.ts";
import { STAFF_TITLE, withoutStaffTitle } from "../../model/migrate-result.ts";
import { counted } from "../../support/wording.ts";
import type { Adjustment } from "../records/adjustment.ts";

/** The word under `made_for` of such a row that was kept. No other row that has words there holds a title. */
export const MAY_HOLD_TITLE = "brackets:withheld";

/** Takes what may be such a title out of each row's `reason`. Gives what staff should know of that. */
export function setTitlesAside(all: readonly Adjustment[], { sections }: Assignment): string[] {
  if (!sections.some(({ cases }) => cases.some(({ hidden }) => hidden))) return [];
  const rows = all.filter(({ isByHand, madeFor }) => isByHand || madeFor?.includes(MAY_HOLD_TITLE));
  // The review offered each reason again, for any action.
  const titled = new Set(
    rows.flatMap(({ action, reason, isByHand }) =>
      (action === "points" || !isByHand) && STAFF_TITLE.test(reason) ? [reason] : [],
    ),
  );
  const changed = rows.filter(({ reason }) => titled.has(reason));
  for (const row of changed) row.reason = withoutStaffTitle(row.reason);
  if (changed.length === 0) return [];
  return [
    `Students do not see the words in brackets that end ${counted(changed.length, "reason")} for points, since they may describe a hidden case. To show them, take the brackets away.`,
  ];
}
