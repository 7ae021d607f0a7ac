import { type Adjustment, withAction } from "../batch/records/adjustment.ts";
import { penaltyOf, type Terms } from "../batch/records/deadline.ts";
import { type Flag, headingOf } from "../batch/records/flags.ts";
import type { Row } from "../batch/records/row.ts";
import { rounded, total } from "../model/points.ts";
import { pointsText } from "../reports/digest/scores.ts";
import { UsageError } from "../support/errors.ts";
import { hashOf } from "../support/files.ts";
import { counted } from "../support/wording.ts";
import { inboxOf, itemHref, nextItem } from "./inbox.ts";
import type { ReviewSession, Wanted } from "./session.ts";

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
export async function decide(session: ReviewSession, form: URLSearchParams, page: string): Promise<string> {
  const heading = form.get("flag");
  const isOpen = (flag: Flag): boolean => !flag.seen && headingOf(flag) === heading;
  const rows = studentsOf(session, form).filter(({ flags }) => heading === null || flags.some(isOpen));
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
    return rows.flatMap((row) => {
      const asked = { row, action, value: prefix + value, reason };
      return cause === null ? asked : wantedAtCause(asked, cause, session.graded.plan);
    });
  });
  if (wanted.length === 0)
    throw new UsageError(
      form.has("cause")
        ? "Nothing was changed: those who are ticked have had this already, or it does not apply to them."
        : "Nothing was filled in, so nothing was changed.",
    );

  const before = inboxOf(session.graded.rows);
  const affected = [...new Set(wanted.map(({ row }) => row))];
  const who =
    affected.length > 1 ? counted(affected.length, "student") : nameIn(session, affected[0] ?? first);
  const isNew = await session.decide(wanted, `${tidied(form.get("done")) || "Saved"}: ${who}.`, page);
  if (!isNew) session.news = { text: "The sheet has that already." };
  else if (session.news && rows.length === 1)
    session.news.text +=
      outcomeText(first, session.graded.row(first.student.id) ?? first) + paidTwiceText(first, wanted);

  const from = form.get("next");
  if (from === null) return page;
  const next = nextItem(before, inboxOf(session.graded.rows), first.student.id, from);
  return next ? itemHref(next) : "";
}

/** A student's name, with their id if a classmate has the same one. */
function nameIn({ graded }: ReviewSession, { student: { id, name } }: Row): string {
  const isShared = graded.rows.some(({ student }) => student.name === name && student.id !== id);
  return isShared ? `${name} (${id})` : name;
}

/** What a decision did to one student's score. */
function outcomeText(before: Row, { score, pointsToCome }: Row): string {
  if (score === null || (score === before.score && pointsToCome === before.pointsToCome)) return "";
  if (pointsToCome > 0) return ` Score ${pointsText(score)} so far, with marks still to come.`;
  const from = before.score === null || before.pointsToCome > 0 ? "" : `${pointsText(before.score)} → `;
  return ` Score ${from}${pointsText(score)}.`;
}

/** A mend earns the points of a bug, which staff may have given by hand already. */
function paidTwiceText({ decisions }: Row, wanted: readonly Wanted[]): string {
  const given = total(withAction(decisions, "points"), ({ value }) => Math.max(0, value));
  return given > 0 && wanted.some(({ action }) => action === "mend")
    ? ` That includes ${counted(given, "point")} given earlier: remove that row if it was for the same bug.`
    : "";
}

/** Takes out the row that a form names. */
export async function removeRow(session: ReviewSession, form: URLSearchParams, page: string): Promise<void> {
  const [row] = studentsOf(session, form);
  const adjustment = row?.decisions[Number(form.get("place") ?? -1)];
  if (!row || !adjustment) throw new UsageError("That row is no longer in the sheet.");
  await session.remove(adjustment, `Removed the ${adjustment.action} row: ${nameIn(session, row)}.`, page);
}

function studentsOf({ graded }: ReviewSession, form: URLSearchParams): Row[] {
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
function wantedAtCause(asked: Wanted, key: string, terms: Terms): Wanted[] {
  const { row, action, value, reason } = asked;
  const causes = row.causes.filter((cause) => cause.key === key);
  const placeOf = ({ file, line }: Row["causes"][number]): string => (file && line ? `${file}:${line}` : "");
  const withEach = (values: string[]): Wanted[] =>
    [...new Set(values)].map((own) => ({ ...asked, value: own }));
  if (action === "comment") return withEach(causes.map(placeOf));
  if (!causes[0]) return [];
  // A tag of the cause ends the reason, so that nobody gets the points twice. Its title is for staff alone.
  const about = `(cause ${hashOf(key).slice(0, 6)})`;
  const tags = [about, `(${tidied(causes[0].title)})`];
  const isPaid = ({ reason, aside = reason }: Adjustment): boolean => tags.some((tag) => aside.endsWith(tag));
  if (withAction(row.decisions, "points").some(isPaid)) return [];
  if (action === "mend")
    return withEach(causes.filter(({ mendDiff }) => mendDiff).map((cause) => `${placeOf(cause)}=${value}`));
  // Points come after the late penalty and after a ban's zero, and must leave nobody better off for their bug.
  const share = 1 - penaltyOf(row.attempt ?? {}, terms).percent / 100;
  if (action !== "points" || share === 0 || row.flags.some(({ kind }) => kind === "zero")) return [];
  const cost = rounded(share * total(causes, ({ points }) => points));
  return [{ ...asked, value: value || String(cost), reason: `${reason} ${about}` }];
}
