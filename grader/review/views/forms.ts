import type { Adjustment } from "../../batch/records/adjustment.ts";
import { gainOf, type Row, type RowCause } from "../../batch/records/row.ts";
import { pointsText } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { keyOf, lineOf } from "../read-form.ts";
import type { ShownClass } from "../shown-class.ts";

const MOST_REUSED = 200;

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
  students?: readonly Row[];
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
  /** What stands ahead of its rows' fields. */
  lead?: Content;
  attributes?: Content;
}

/** A field that nobody sees. */
export const hidden = (name: string, value: string | undefined): Content =>
  value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`;

/** The fields of one row. */
export const rowFields = ({ action, prefix = "", value = "", reason = "" }: RowForm): Content =>
  Object.entries({ action, prefix, value, reason }).map(([name, given]) =>
    typeof given === "string" ? hidden(name, given) : given,
  );

/** A form, with `end` behind its rows' fields. */
export function formHtml(form: DecisionForm, end?: Content): Html {
  const { students = [], rows = [], remove = [], keep = [], replaces, flag, next, cause } = form;
  const fields = Object.entries({
    id: students.map(({ student }) => student.id),
    remove: remove.map(keyOf),
    keep: keep.map(keyOf),
    replaces: [replaces && keyOf(replaces)],
    flag: [flag],
    next: [next],
    cause: [cause],
  }).map(([name, values]) => values.map((value) => hidden(name, value)));
  return html`<form method="post" action="decide" ${next === undefined && html`data-turbo-action="replace"`} ${form.attributes}>${fields}${form.lead}${rows.map(rowFields)}${end}</form>`;
}

/** Where the page's script puts the score that a form would give. */
export const FORECAST: Html = html`<output name="forecast"></output>`;

/** A form to fill in, which ends in a button with this label, and its forecast. */
export const typedForm = (label: string, form: DecisionForm): Html =>
  formHtml(form, [buttonHtml(label), FORECAST]);

/** "both", "all 3" */
export const allOf = (count: number): string => (count === 2 ? "both" : `all ${count}`);

/** The key that presses a control, to stand in its label. */
export const keyHtml = (key: string | false | undefined): Content =>
  key && html` <kbd aria-hidden="true">${key}</kbd>`;

/** A button that submits its form, also on a key. */
export const buttonHtml = (label: Content, kind = "", key?: string): Html =>
  html`<button class="${kind}" ${key && html`data-key="${key}"`}>${label}${keyHtml(key)}</button>`;

/** How a field starts. What is typed in one with a `draft`, its name within the page, is kept until it is saved. */
export interface Field {
  value?: string | number;
  draft?: string;
  key?: string;
  attributes?: Content;
}

const fieldHtml = (name: string, label: string, { value, draft, key, attributes }: Field): Html =>
  html`<input name="${name}" aria-label="${label}" value="${value}" ${draft && html`data-draft="${draft}"`} ${key && html`data-key="${key}"`} autocomplete="off" ${attributes}>`;

/** A field for a row's value. Without attributes of its own, it is a small one for points. */
export const valueField = (label: string, field: Field): Html =>
  fieldHtml("value", label, { attributes: html`class="points" inputmode="decimal" required`, ...field });

/** A field for what the student reads, which offers the texts in the list with this id. */
export function reasonField(label: string, field: Field = {}, list = "reasons"): Html {
  const attributes = html`class="text" list="${list}" placeholder="${label}" maxlength="2000" required`;
  return fieldHtml("reason", label, { ...field, attributes });
}

/** Texts for a field to offer. */
export const datalistHtml = (id: string, texts: Iterable<string>, most?: number): Html =>
  html`<datalist id="${id}">${[...new Set(texts)].slice(0, most).map((text) => html`<option value="${text}"></option>`)}</datalist>`;

/** The lists that `reasonField` offers: the comments and the reasons that staff have given so far. */
export function earlierTextsHtml({ decisions, comments }: ShownClass): Html[] {
  const reasons = decisions.flatMap(({ action, reason }) => (action !== "comment" && reason) || []);
  return [
    datalistHtml("comments", comments.keys(), MOST_REUSED),
    datalistHtml("reasons", reasons, MOST_REUSED),
  ];
}

/** What a student reads beside an accepted mend, unless staff write something else. */
export const MEND_REASON = "One small slip hid work that is right";

/** The field for what some mends cost: the usual, but so that each student keeps at least half of their gain. */
export function mendCostField({ mendCost }: ShownClass, gains: readonly number[], draft?: string): Html {
  const cost = Math.min(mendCost, ...gains.map((gain) => Math.floor(gain * 2) / 4));
  return valueField("Points that the mend costs", { value: pointsText(Math.max(0, cost)), draft });
}

/** The row that grades one student's code with one cause mended. */
export function mendRow(shown: ShownClass, row: Row, cause: RowCause): RowForm {
  const value = html`<label>less ${mendCostField(shown, [gainOf(row, cause)])}</label>`;
  return { action: "mend", prefix: `${lineOf(cause)}=`, value, reason: MEND_REASON };
}
