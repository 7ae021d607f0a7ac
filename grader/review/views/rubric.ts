import type { SectionResult } from "../../model/result.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { type DecisionForm, formHtml, keyHtml, rowFields, valueField } from "./forms.ts";

/** Up to this many points, each whole mark has a button. */
const MOST_BUTTONS = 5;

/** The form that marks a section by hand. The one that is being marked has the keys, and the page's box for a comment. */
export function rubricFormHtml(
  target: Pick<DecisionForm, "students" | "next">,
  { id, byHand, score, maxScore }: SectionResult,
  commentForm?: Content,
): Html {
  const hasKeys = Boolean(commentForm);
  const whole = {
    id: "",
    title: "Mark",
    description: "",
    maxScore,
    score: byHand?.marked ? score : undefined,
  };
  const isByItems = byHand?.rubric.length;
  const items = (isByItems ? byHand.rubric : [whole]).map((item, index) => {
    const most = item.maxScore;
    const marks =
      Number.isInteger(most) && most <= MOST_BUTTONS
        ? Array.from({ length: most + 1 }, (_, mark) => mark)
        : [0, most / 2, most];
    const name = item.id ? `${id}.${item.id}` : id;
    const value = valueField(item.title, {
      value: item.score,
      draft: `mark ${name}`,
      key: hasKeys && index === 0 ? "m" : undefined,
      attributes: html`class="points" type="number" min="0" max="${most}" step="any"`,
    });
    return html`<div class="item"><span>${item.title}<small>${item.description}</small></span>
<span class="marks">${marks.map((one) => html`<button type="button" tabindex="-1" data-mark="${one}">${one}</button>`)}${rowFields({ action: "mark", prefix: `${name}=`, value })} / ${most}</span></div>`;
  });
  const hasTotal = isByItems && byHand.marked && byHand.rubric.every((item) => item.score === undefined);
  const remark =
    hasTotal &&
    html`<p class="notice">The section was given ${score} as a whole. Marks that you save here take its place.</p>`;
  const form = `marks-${id}`;
  return html`${remark}${formHtml({ ...target, attributes: html`id="${form}" data-rubric` }, items)}${commentForm}
<div class="choices"><button form="${form}" class="primary">${target.next ? "Save and move on" : "Save marks"}</button>
<button form="${form}" ${hasKeys && html`data-key="f"`} data-full-marks>Full marks${keyHtml(hasKeys && "f")}</button><output form="${form}" name="forecast"></output></div>`;
}
