import { isRoundedId, parseTable } from "../../table.ts";
import { parseTime } from "../time.ts";
import type { Metadata } from "./gradescope-metadata.ts";

const COLUMNS = {
  submission: ["submission id"],
  name: ["name", "full name"],
  firstName: ["first name"],
  lastName: ["last name"],
  sid: ["student id", "sid"],
  email: ["email"],
  section: ["sections", "section"],
  time: ["submission time"],
};

/** Reads `submission_metadata.csv` by folder name. It has a row for each member of a group. */
export function parseMetadataSheet(file: string, bytes: Uint8Array): Map<string, Metadata> {
  const { rows } = parseTable(file, bytes, {
    columns: COLUMNS,
    isComplete: (found) => found.has("submission") && found.size > 1,
    needs: "a column headed Submission ID, and one that names the student",
  });
  const metadata = new Map<string, Metadata>();
  for (const { number, cells, overflow } of rows) {
    const { submission, sid, email, section } = cells;
    if (overflow) throw new Error(`row ${number} has more cells than there are headings`);
    // Those who handed in nothing have a row too. A spreadsheet may have grouped the digits, or added ".0".
    const digits = submission?.replace(/[.,]00?$/, "").replaceAll(/[,. ']/g, "");
    const name = cells.name ?? ([cells.firstName, cells.lastName].filter(Boolean).join(" ") || undefined);
    if (digits === undefined || (name ?? sid ?? email) === undefined) continue;
    const rounded = [submission, sid].find((id) => id && isRoundedId(id));
    if (rounded) throw new Error(`in row ${number}, a spreadsheet has rounded an id to ${rounded}`);
    if (!/^\d+$/.test(digits))
      throw new Error(`in row ${number}, the Submission ID "${submission}" is no number`);
    const time = parseTime(cells.time ?? "")?.text;
    if (cells.time && !time)
      throw new Error(`in row ${number}, the time "${cells.time}" is not written year first`);
    const folder = `submission_${Number(digits)}`;
    const others = (metadata.get(folder)?.submitters ?? []).filter(
      (other) => other.name !== name || other.sid !== sid || other.email !== email,
    );
    metadata.set(folder, { submitters: [...others, { name, sid, email, section }], time, otherTimes: [] });
  }
  return metadata;
}
