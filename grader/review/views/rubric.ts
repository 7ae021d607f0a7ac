import { withAction } from "../../batch/records/adjustment.ts";
import type { Row } from "../../batch/records/row.ts";
import type { SectionResult } from "../../model/result.ts";
import { scoreText } from "../../reports/digest/scores.ts";
import { type Html, html } from "../../reports/html/html.ts";
import { buttonHtml, formHtml, reasonField, rowFields } from "./forms.ts";

/** Up to this many points, each whole mark has a button. */
const MOST_BUTTONS = 5;

/** The form that marks a section by hand. With `next`, it has the keys and moves on through the inbox. */
export function rubricFormHtml(row: Row, section: SectionResult, next?: string): Html {
  const { id, byHand, maxScore } = section;
  const given = withAction(row.decisions, "mark").filter(({ value }) => value.section === id);
  const whole = { id: undefined, title: "Mark", description: undefined, maxScore };
  const items = (byHand?.rubric.length ? byHand.rubric : [whole]).map((item, index) => {
    const most = item.maxScore;
    const marks =
      Number.isInteger(most) && most <= MOST_BUTTONS
        ? Array.from({ length: most + 1 }, (_, mark) => mark)
        : [0, most / 2, most];
    const mark = given.find(({ value }) => value.item === item.id)?.value.points;
    const value = html`<input name="value" class="points" type="number" min="0" max="${most}" step="any" value="${mark}" aria-label="${item.title}" autocomplete="off" ${index === 0 && html`data-key="m"`}>`;
    return html`<div class="item"><span>${item.title}<small>${item.description}</small></span>
<span class="marks">${marks.map((one) => html`<button type="button" tabindex="-1" data-mark="${one}" aria-pressed="${String(one === mark)}">${one}</button>`)}${rowFields({ action: "mark", prefix: `${item.id ? `${id}.${item.id}` : id}=`, value })} / ${most}</span></div>`;
  });
  const comment = reasonField("A comment for the student, if you like", {
    list: "comments",
    isRequired: false,
  });
  const buttons = html`<div class="choices">${buttonHtml(next ? "Save and move on" : "Save marks", undefined, "primary")}
<button ${next && html`data-key="f"`} data-full-marks>Full marks${next && html` <kbd aria-hidden="true">f</kbd>`}</button><b>${byHand?.marked && scoreText(section)}</b></div>`;
  // Marks that are typed but not saved survive another decision on the page, for as long as this stays the same.
  const state = JSON.stringify([row.student.id, next, given.map(({ written }) => written)]);
  return formHtml(
    { ids: [row.student.id], rows: [{ action: "comment", reason: comment }], done: "Marked", next },
    items,
    buttons,
    html`data-keep="${state}"`,
  );
}
