import { counted } from "../../support/wording.ts";
import type { AttemptRecord } from "../records/record.ts";

/** How late an attempt was: "3 h 20 min late". Nothing if it was on time, or nobody knows. */
export function latenessText(attempt: AttemptRecord | undefined): string | undefined {
  if (!attempt?.late) return undefined;
  const { minutesLate: minutes } = attempt;
  if (minutes === undefined) return "late";
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = [
    days && counted(days, "day"),
    hours && `${hours} h`,
    !days && minutes % 60 && `${minutes % 60} min`,
  ];
  return `${parts.filter(Boolean).join(" ")} late`;
}
