import { withAction } from "../../batch/records/adjustment.ts";
import type { Row } from "../../batch/records/row.ts";
import { total } from "../../model/points.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import type { ReviewSession } from "../session.ts";

const MOST_REUSED = 200;
/** What a mend costs until staff choose otherwise, as a share of the maximum. */
const MEND_COST = 0.05;

/** One row that a form writes. A value or a reason is fixed text, or the field in which it is typed. */
export interface RowForm {
  action: string;
  /** What stands before the value, such as `design.care=`. */
  prefix?: string;
  value?: string | Html;
  reason?: string | Html;
}

/** A form that makes one decision. `decide.ts` reads it. */
export interface DecisionForm {
  ids: readonly string[];
  rows: readonly RowForm[];
  /** What to say once it is done. */
  done: string;
  /** Leaves out the students whose flag with this heading is no longer open. */
  flag?: string;
  /** Moves on from the inbox's item with this heading. */
  next?: string;
  /** Each student's row is about their cause with this key. */
  cause?: string;
}

const hidden = (name: string, value: string | undefined): Content =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`;

/** The fields of one row. */
export function rowFields({ action, prefix = "", value = "", reason = "" }: RowForm): Html {
  const field = (name: string, given: string | Html): Content =>
    typeof given === "string" ? hidden(name, given) : given;
  return html`${hidden("action", action)}${hidden("prefix", prefix)}${field("value", value)}${field("reason", reason)}`;
}

/** A form, with `before` ahead of its rows' fields and `after` behind them. */
export function formHtml(form: DecisionForm, before: Content, after?: Content, attributes?: Content): Html {
  const { ids, rows, done, flag, next, cause } = form;
  const settings = Object.entries({ done, flag, next, cause }).map(([name, value]) => hidden(name, value));
  return html`<form method="post" action="decide" ${next === undefined && html`data-turbo-action="replace"`} ${attributes}>${ids.map((id) => hidden("id", id))}${settings}${before}${rows.map(rowFields)}${after}</form>`;
}

/** A button that submits its form, also on a key. */
export const buttonHtml = (label: Content, key?: string, kind = ""): Html =>
  html`<button class="${kind}" ${key && html`data-key="${key}"`}>${label}${key && html` <kbd aria-hidden="true">${key}</kbd>`}</button>`;

/** A small field for points. */
export const pointsField = (label: string, value: number | "" = ""): Html =>
  html`<input name="value" class="points" inputmode="decimal" aria-label="${label}" value="${value}" autocomplete="off" required>`;

/** A field for what the student reads, which offers the texts in the `list` with this id. */
export const reasonField = (label: string, { value = "", list = "reasons", isRequired = true } = {}): Html =>
  html`<input name="reason" class="text" list="${list}" placeholder="${label}" aria-label="${label}" value="${value}" maxlength="2000" autocomplete="off" ${isRequired && "required"}>`;

/** The comments, or else the reasons, that staff have given so far, from the most used. */
export function earlierTexts(rows: readonly Row[], kind: "comments" | "reasons"): string[] {
  const uses = new Map<string, number>();
  for (const { action, reason } of rows.flatMap(({ decisions }) => decisions))
    if (reason && (action === "comment") === (kind === "comments"))
      uses.set(reason, (uses.get(reason) ?? 0) + 1);
  return [...uses]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_REUSED)
    .map(([text]) => text);
}

/** The lists that `reasonField` offers. */
export const earlierTextsHtml = (rows: readonly Row[]): Html[] =>
  (["comments", "reasons"] as const).map(
    (kind) =>
      html`<datalist id="${kind}">${earlierTexts(rows, kind).map((text) => html`<option value="${text}"></option>`)}</datalist>`,
  );

/** What the class's assignment is out of. */
export const maxScoreOf = ({ graded }: ReviewSession): number =>
  total(graded.assignment.sections, ({ points }) => points);

/** What the last mend in the sheets cost, so that like slips cost alike. */
export function usualMendCost(session: ReviewSession): number {
  const mends = session.graded.rows.flatMap(({ decisions }) => withAction(decisions, "mend"));
  return (
    mends.sort((a, b) => b.row - a.row)[0]?.value.points ??
    Math.round(MEND_COST * maxScoreOf(session) * 2) / 2
  );
}

/** What a student reads beside an accepted mend, unless staff write something else. */
export const MEND_REASON = "One small slip hid work that is right";

/** The form that grades one student's code with one cause mended. */
export function mendFormHtml(
  form: Omit<DecisionForm, "rows" | "done">,
  { file, line }: { file?: string; line?: number },
  cost: number,
  key?: string,
): Html {
  const value = html`<label>less ${pointsField("Points that the mend costs", cost)}</label>`;
  const rows = [{ action: "mend", prefix: `${file}:${line}=`, value, reason: MEND_REASON }];
  return formHtml(
    { ...form, rows, done: "Mend accepted" },
    buttonHtml("Accept the mend", key, key && "primary"),
  );
}
