import { type Flag, headingOf } from "../batch/records/flags.ts";
import type { Row } from "../batch/records/row.ts";
import { rounded, total } from "../model/points.ts";
import { pointsText } from "../reports/digest/scores.ts";
import { UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import { counted } from "../support/wording.ts";
import { inboxOf, itemHref, nextItem } from "./inbox.ts";
import type { Sitting, Wanted } from "./sitting.ts";

/** Tells whether a student's rows are still those that a page showed. */
export const stampOf = ({ decisions }: Row): string =>
  hashOf(JSON.stringify(decisions.map(({ action, written, reason }) => [action, written, reason]))).slice(
    0,
    16,
  );

const tidied = (text: string | null | undefined): string => (text ?? "").replaceAll(/\s+/g, " ").trim();

/**
 * Carries out a form of `views/forms.ts`, and gives the page to go to next.
 * `page` is where the form stood. It has an `id` for each student, and for each row one of each field of `RowForm`.
 */
export async function decide(sitting: Sitting, form: URLSearchParams, page: string): Promise<string> {
  const heading = form.get("flag");
  const isOpen = (flag: Flag): boolean => !flag.seen && headingOf(flag) === heading;
  const rows = studentsOf(sitting, form).filter(({ flags }) => heading === null || flags.some(isOpen));
  const [first] = rows;
  if (!first) throw new UsageError("That has been decided already. Load the page again.");

  const [prefixes, values, reasons] = ["prefix", "value", "reason"].map((name) =>
    form.getAll(name).map(tidied),
  );
  const wanted = form.getAll("action").flatMap((action, index): Wanted[] => {
    const [prefix = "", value = "", reason = ""] = [prefixes?.[index], values?.[index], reasons?.[index]];
    if (action === "comment" ? !reason : action === "mark" && !value) return [];
    if (!reason && action !== "seen" && action !== "mark")
      throw new UsageError("Give a reason. The student reads it.");
    const cause = form.get("cause");
    return rows.flatMap((row) =>
      (cause === null ? [prefix + value] : valuesAtCause(row, cause, action, value)).map((own) => ({
        row,
        action,
        value: own,
        reason,
      })),
    );
  });
  if (wanted.length === 0) throw new UsageError("Nothing was filled in, so nothing was changed.");

  const before = inboxOf(sitting.graded.rows);
  const affected = new Set(wanted.map(({ row }) => row));
  const who = affected.size > 1 ? counted(affected.size, "student") : wanted[0]?.row.student.name;
  const isNew = await sitting.decide(wanted, `${tidied(form.get("done")) || "Saved"}: ${who}.`, page);
  const score = sitting.graded.row(first.student.id)?.score ?? null;
  if (!isNew) sitting.news = { text: "The sheet has that already." };
  else if (sitting.news && rows.length === 1 && score !== null && score !== first.score)
    sitting.news.text += ` Score ${first.score === null ? "" : `${pointsText(first.score)} → `}${pointsText(score)}.`;

  const from = form.get("next");
  if (from === null) return page;
  const next = nextItem(before, inboxOf(sitting.graded.rows), first.student.id, from);
  return next ? itemHref(next) : "";
}

/** Takes out the row that a form names. */
export async function removeRow(sitting: Sitting, form: URLSearchParams, page: string): Promise<void> {
  const [row] = studentsOf(sitting, form);
  const adjustment = row?.decisions[Number(form.get("place") ?? -1)];
  if (!row || !adjustment) throw new UsageError("That row is no longer in the sheet.");
  await sitting.remove(adjustment, `Removed the ${adjustment.action} row: ${row.student.name}.`, page);
}

function studentsOf({ graded }: Sitting, form: URLSearchParams): Row[] {
  const rows = [...new Set(form.getAll("id"))].map((id) => {
    const row = graded.row(id);
    if (!row) throw new UsageError(`There is no student "${id}" in this class. Load the page again.`);
    return row;
  });
  if (!rows[0]) throw new UsageError("Choose at least one student.");
  const stamp = form.get("stamp");
  if (stamp !== null && stamp !== stampOf(rows[0]))
    throw new UsageError(
      `The rows for ${rows[0].student.name} changed since this page was shown, so nothing was done. Load the page again.`,
    );
  return rows;
}

/** One decision about a cause, for one student: the same bug has another line and cost in each one's code. */
function valuesAtCause(row: Row, key: string, action: string, value: string): string[] {
  const causes = row.causes.filter((cause) => cause.key === key);
  const placeOf = ({ file, line }: Row["causes"][number]): string => (file && line ? `${file}:${line}` : "");
  if (action === "comment") return [...new Set(causes.map(placeOf))];
  if (action === "mend")
    return [
      ...new Set(causes.filter(({ mendDiff }) => mendDiff).map((cause) => `${placeOf(cause)}=${value}`)),
    ];
  if (causes.length === 0) return [];
  return [action === "points" && !value ? String(rounded(total(causes, ({ points }) => points))) : value];
}
