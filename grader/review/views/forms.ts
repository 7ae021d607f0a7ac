import { type Adjustment, withAction } from "../../batch/records/adjustment.ts";
import { gainOf, type Row, type RowCause } from "../../batch/records/row.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { commentsIn } from "../comments.ts";
import { keyOf } from "../read-form.ts";
import type { ShownClass } from "../shown-class.ts";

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

/** A form that makes one decision. `read-form.ts` reads it. */
export interface DecisionForm {
  students: readonly Row[];
  rows?: readonly RowForm[];
  remove?: readonly Adjustment[];
  keep?: readonly Adjustment[];
  /** The row that its one new row corrects. */
  replaces?: Adjustment;
  /** Leaves out the students whose flag with this heading is no longer open. */
  flag?: string;
  /** Moves on from the inbox's item with this heading. */
  next?: string;
  /** Each student's row is about their cause with this key. */
  cause?: string;
}

/** A field that nobody sees. */
export const hidden = (name: string, value: string | undefined): Content =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`;

/** The fields of one row. */
export function rowFields({ action, prefix = "", value = "", reason = "" }: RowForm): Html {
  const field = (name: string, given: string | Html): Content =>
    typeof given === "string" ? hidden(name, given) : given;
  return html`${hidden("action", action)}${hidden("prefix", prefix)}${field("value", value)}${field("reason", reason)}`;
}

/** A form, with `before` ahead of its rows' fields and `after` behind them. */
export function formHtml(form: DecisionForm, before: Content, after?: Content, attributes?: Content): Html {
  const { students, rows = [], remove = [], keep = [], replaces, flag, next, cause } = form;
  const fields = Object.entries({
    id: students.map(({ student }) => student.id),
    remove: remove.map(keyOf),
    keep: keep.map(keyOf),
    replaces: [replaces && keyOf(replaces)],
    flag: [flag],
    next: [next],
    cause: [cause],
  }).map(([name, values]) => values.map((value) => hidden(name, value)));
  return html`<form method="post" action="decide" ${next === undefined && html`data-turbo-action="replace"`} ${attributes}>${fields}${before}${rows.map(rowFields)}${after}</form>`;
}

/** Where the page's script puts the score that a form would give. */
export const FORECAST: Html = html`<output name="forecast"></output>`;

/** "both", "all 3" */
export const allOf = (count: number): string => (count === 2 ? "both" : `all ${count}`);

/** The key that presses a control, to stand in its label. */
export const keyHtml = (key: string | false | undefined): Content =>
  key && html` <kbd aria-hidden="true">${key}</kbd>`;

/** A button that submits its form, also on a key. */
export const buttonHtml = (label: Content, key?: string, kind = ""): Html =>
  html`<button class="${kind}" ${key && html`data-key="${key}"`}>${label}${keyHtml(key)}</button>`;

/** How a field starts. What is typed in one with a `draft`, its name within the page, is kept until it is saved. */
interface FieldOptions {
  value?: string | number;
  draft?: string;
  key?: string;
  attributes?: Content;
}

/** A field to type in. */
export const fieldHtml = (
  name: string,
  label: string,
  { value, draft, key, attributes }: FieldOptions,
): Html =>
  html`<input name="${name}" aria-label="${label}" value="${value}" ${draft && html`data-draft="${draft}"`} ${key && html`data-key="${key}"`} autocomplete="off" ${attributes}>`;

/** A small field for points. */
export const pointsField = (label: string, options: FieldOptions = {}): Html =>
  fieldHtml("value", label, {
    ...options,
    attributes: html`class="points" inputmode="decimal" required ${options.attributes}`,
  });

/** A field for what the student reads, which offers the texts in the list with this id. */
export const reasonField = (label: string, options: FieldOptions = {}, list = "reasons"): Html =>
  fieldHtml("reason", label, {
    ...options,
    attributes: html`class="text" list="${list}" placeholder="${label}" maxlength="2000" required`,
  });

/** The lists that `reasonField` offers: the comments and the reasons that staff have given so far. */
export function earlierTextsHtml(rows: readonly Row[]): Html[] {
  const reasons = rows.flatMap(({ decisions }) =>
    decisions.flatMap((one) => (one.action === "comment" ? [] : one.reason || [])),
  );
  return Object.entries({ comments: commentsIn(rows).keys(), reasons: new Set(reasons) }).map(
    ([id, texts]) =>
      html`<datalist id="${id}">${[...texts].slice(0, MOST_REUSED).map((text) => html`<option value="${text}"></option>`)}</datalist>`,
  );
}

/** What the last mend in the sheets cost, so that like slips cost alike. */
export function usualMendCost({ rows, maxScore }: ShownClass): number {
  const mends = rows.flatMap(({ decisions }) => withAction(decisions, "mend"));
  return mends.sort((a, b) => b.row - a.row)[0]?.value.points ?? Math.round(MEND_COST * maxScore * 2) / 2;
}

/** What to offer as the cost of some mends: the usual, but so that each student keeps at least half of their gain. */
export function mendCostOf(usual: number, gains: readonly number[]): string {
  const cost = Math.min(usual, ...gains.map((gain) => Math.floor(gain * 2) / 4));
  return pointsText(Math.max(0, cost));
}

/** What a student reads beside an accepted mend, unless staff write something else. */
export const MEND_REASON = "One small slip hid work that is right";

/** The row that grades one student's code with one cause mended. */
export function mendRow(row: Row, cause: RowCause, usualCost: number): RowForm {
  const cost = pointsField("Points that the mend costs", {
    value: mendCostOf(usualCost, [gainOf(row, cause)]),
  });
  return {
    action: "mend",
    prefix: `${cause.file}:${cause.line}=`,
    value: html`<label>less ${cost}</label>`,
    reason: MEND_REASON,
  };
}
