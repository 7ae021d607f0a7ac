// The forms on a student's page for what no flag or cause asks for.
import type { Course } from "../../batch/plan/course.ts";
import { withAction } from "../../batch/records/adjustment.ts";
import type { StudentRecord } from "../../batch/records/record.ts";
import type { Row } from "../../batch/records/row.ts";
import { lostPoints } from "../../reports/digest/scores.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import {
  buttonHtml,
  datalistHtml,
  type Field,
  FORECAST,
  formHtml,
  reasonField,
  typedForm,
  valueField,
} from "./forms.ts";

/** The box for a comment on the whole work. */
export function commentBoxHtml(students: readonly Row[]): Html {
  const reason = reasonField("A comment on the whole work", { draft: "comment", key: "c" }, "comments");
  const attributes = html`class="line" data-comment`;
  return typedForm("Comment", { students, rows: [{ action: "comment", reason }], attributes });
}

/** The form that opens under a line. */
export function lineCommentHtml(students: readonly Row[]): Html {
  const reason = reasonField("A comment on this line, as in: Repeated code, -1", {}, "");
  const attributes = html`class="line comment" data-comment`;
  const end = html`${buttonHtml("Comment", "primary")}<button type="reset">Cancel</button>${FORECAST}<div class="reuse"></div>`;
  return formHtml({ students, rows: [{ action: "comment", reason }], attributes }, end);
}

/** The student's rows, and a form for each kind. */
export function adjustHtml(
  course: Course,
  record: StudentRecord,
  students: readonly Row[],
  rows: Content,
  commentBox: Content,
): Html {
  const line = (action: string, label: string, field: Field = {}): Html => {
    const value = valueField(label, { draft: `${action} value`, ...field });
    const reason = reasonField(action === "comment" ? "Comment" : "Reason", { draft: `${action} reason` });
    const [lead, attributes] = [html`<span>${label}</span>`, html`class="line" aria-label="${label}"`];
    return typedForm("Add", { students, rows: [{ action, value, reason }], lead, attributes });
  };
  const text = (placeholder: string, list = ""): Field => ({
    attributes: html`required class="text" list="${list}" placeholder="${placeholder}"`,
  });
  const due = withAction(students[0]?.decisions ?? [], "due")[0]?.value ?? course.due;
  const time = { key: "e", value: due?.text.slice(0, 16), attributes: html`required type="datetime-local"` };
  const failing = (record.sections ?? []).flatMap(({ id, cases }) =>
    cases.filter(lostPoints).flatMap(({ rule, name }) => [id, `${id}/${rule ?? name}`, `${id}/${name}`]),
  );
  const others = [
    (course.due ?? record.attempt?.time) && line("due", "Extend to", time),
    course.latePenalty !== undefined && line("late", "Days late"),
    failing.length > 0 && line("excuse", "Excuse", text("Section/case", "failing")),
    line("comment", "At a line", text("FILE:LINE")),
    line("percent", "% off"),
    line("score", "Set score"),
    course.assignment.tiers.length > 0 &&
      line("letter", "Set letter", { attributes: html`required class="points"` }),
    line("file", "Grade file", text("Its name")),
  ];
  const late = record.adjustments?.find(({ kind }) => kind === "lateness");
  return html`<section class="card list adjust"><h2>Adjustments <small>The student reads each comment and reason.</small></h2>
<ul>${late && html`<li><div><b>${late.description}</b><small>${late.reason}</small></div></li>`}${rows}</ul>${commentBox}${line("points", "Points ±", { key: "p" })}
<details><summary>More</summary>${others}${datalistHtml("failing", failing)}</details></section>`;
}
