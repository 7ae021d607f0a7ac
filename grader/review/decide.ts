import type { Row } from "../batch/records/row.ts";
import { total } from "../model/points.ts";
import { pointsText } from "../reports/digest/scores.ts";
import { UsageError } from "../support/errors.ts";
import { inboxOf, itemHref, nextItem } from "./inbox.ts";
import { newsText, type Outcome, outcomesOf, rangeText, scoresText, whoText, whyIdle } from "./outcomes.ts";
import { readForm, studentsOf } from "./read-form.ts";
import type { ReviewSession } from "./session.ts";

/** For more students than this, a forecast would keep the next click waiting. */
const MOST_FORETOLD = 50;

/** A decision that is made only if its form comes again, as it is here. */
export class Question extends UsageError {
  readonly form: URLSearchParams;

  constructor(message: string, form: URLSearchParams) {
    super(message);
    this.form = form;
  }
}

/** The score that a form would give, as far as that can be told without running code. */
export async function forecast({ open, shown }: ReviewSession, form: URLSearchParams): Promise<string> {
  // The reason is often typed last.
  if (form.getAll("reason").join() === "") form.set("reason", "?");
  const students = studentsOf(shown, form);
  if (students.length > MOST_FORETOLD) return "";
  const change = readForm(shown, form, students);
  const outcomes = outcomesOf(shown, await open.preview(change, { isQuick: true }));
  if (outcomes.length > 0 && outcomes.every(whyIdle)) return "No effect";
  if (outcomes.some(({ added }) => added.some(({ waits }) => waits))) return "Conflicts with another row";
  const isPlain = change.add.every(({ action }) => action === "comment") && change.add.length > 0;
  if (isPlain && outcomes.every(({ before, after }) => before.score === after.score)) return "";
  const scores = rangeText(outcomes.map(({ after }) => after));
  return scores && `Gives ${scores}`;
}

/** Carries out a form, and gives the page to go to next. `page` is where the form stood. */
export async function decide(session: ReviewSession, form: URLSearchParams, page: string): Promise<string> {
  const { open, shown } = session;
  const students = studentsOf(shown, form);
  const foreseen = outcomesOf(shown, await open.preview(readForm(shown, form, students)));
  // A row that was typed for one student may wait for its time. Where a click wrote it, it must count or be left out.
  const isByClick = form.has("cause") || form.has("flag") || form.get("action") === "mend";
  const idle = foreseen.flatMap((outcome) => (isByClick && whyIdle(outcome) ? outcome.before : []));
  const outcomes = foreseen.filter(({ before }) => !idle.includes(before));
  const change = readForm(shown, form, students, idle);
  if (!students[0] || Object.values(change).flat().length === 0) {
    const why =
      foreseen.map(whyIdle).find(Boolean) ?? (form.has("cause") && "it applies to nobody who is ticked");
    throw new UsageError(`Nothing was changed: ${why || "nothing new was filled in"}.`);
  }
  askIfInDoubt(session, form, outcomes);

  const made = (): Row[] => outcomes.flatMap(({ before }) => open.graded.row(shown.real(before).id) ?? []);
  await session.change(change, () => newsText(shown, change, outcomesOf(shown, made())), page);

  const from = form.get("next");
  if (from === null) return page;
  const next = nextItem(inboxOf(shown), inboxOf(session.shown), students[0], from);
  return next ? itemHref(next) : "";
}

function askIfInDoubt(session: ReviewSession, form: URLSearchParams, outcomes: readonly Outcome[]): void {
  const { shown } = session;
  const stamp = Number(form.get("stamp") ?? session.stamp);
  const renewed = outcomes.filter(({ before }) => session.hasChanged("work", before, stamp));
  const decided = outcomes.filter(({ before }) => session.hasChanged("decisions", before, stamp));
  if (renewed.length > 0)
    throw new UsageError(
      `The work of ${whoText(shown, renewed)} has changed since this page was shown. Load it again, and look first.`,
    );

  const most = total(shown.assignment.sections, ({ points }) => points);
  const over = outcomes.filter(
    ({ before, after }) =>
      (after.score ?? 0) + after.pointsToCome > Math.max(most, (before.score ?? 0) + before.pointsToCome),
  );
  const wiped = outcomes.filter(
    ({ before, after, added }) =>
      before.score &&
      after.score === 0 &&
      added.some(({ action }) => action === "points" || action === "comment"),
  );
  const theirs = decided.length === 1 ? decided[0]?.before.decisions.slice(-3) : undefined;
  const doubts = [
    decided.length > 0 &&
      `The decisions for ${whoText(shown, decided)} have changed since this page was shown.${theirs?.map(({ action, written, reason }) => `\n· ${action} ${written} ${reason}`).join("") ?? ""}`,
    !form.has("confirmed") &&
      over.length > 0 &&
      `This ${over.some(({ after }) => after.pointsToCome > 0) ? "may take" : "takes"} ${whoText(shown, over)} above the maximum of ${pointsText(most)}.`,
    !form.has("confirmed") && wiped.length > 0 && `This takes every point from ${whoText(shown, wiped)}.`,
  ].filter(Boolean);
  if (doubts.length === 0) return;
  const again = new URLSearchParams(form);
  again.set("stamp", String(session.stamp));
  again.set("confirmed", "yes");
  throw new Question(`${doubts.join("\n")}\nScore ${scoresText(outcomes) || "none"}.`, again);
}
