import { existsSync } from "node:fs";
import { hrefOf, nameHtml, staffHref } from "../../batch/pages/links.ts";
import { pairHtml } from "../../batch/pages/same-work.ts";
import { sideBySideHtml } from "../../batch/pages/side-by-side.ts";
import { type Controls, OPEN_TARGET, staffViewHtml } from "../../batch/pages/staff-view.ts";
import { withAction } from "../../batch/records/adjustment.ts";
import { type Flag, headingOf, UNSEEABLE } from "../../batch/records/flags.ts";
import type { StudentRecord } from "../../batch/records/record.ts";
import type { Row } from "../../batch/records/row.ts";
import { studentPaths } from "../../batch/store/output-folder.ts";
import type { Cause } from "../../model/cause.ts";
import { codeHtml } from "../../reports/html/code-html.ts";
import { type Content, Html, html } from "../../reports/html/html.ts";
import { toText } from "../../support/files.ts";
import { stampOf } from "../decide.ts";
import { inboxOf, itemHref } from "../inbox.ts";
import type { ReviewSession } from "../session.ts";
import { adjustmentHtml } from "./adjustments.ts";
import { causeHref } from "./causes.ts";
import { choicesHtml, filesToChoose, isSettledWith } from "./flag-choices.ts";
import {
  buttonHtml,
  earlierTextsHtml,
  formHtml,
  mendFormHtml,
  type RowForm,
  reasonField,
  usualMendCost,
} from "./forms.ts";
import { rubricFormHtml } from "./rubric.ts";
import type { View } from "./shell.ts";

/** A student's staff view with its controls. `heading` is that of the flag by which the inbox led here. */
export async function studentView(
  session: ReviewSession,
  row: Row,
  heading?: string,
): Promise<View | undefined> {
  const { graded } = session;
  const { id, name } = row.student;
  const record = graded.record(id);
  if (!record) return undefined;
  const open = row.flags.filter(({ seen }) => !seen);
  const current = open.find((flag) => headingOf(flag) === heading) ?? open[0];
  const next = heading !== undefined && current ? headingOf(current) : undefined;
  const toMark = next === undefined ? undefined : current?.section;
  const mendCost = usualMendCost(session);
  const controls: Controls = {
    flag(flag) {
      if (
        flag.seen ||
        flag.kind === UNSEEABLE ||
        (current && flag !== current && isSettledWith(flag, current))
      )
        return undefined;
      const choices = choicesHtml(row, flag, { next, hasKeys: flag === current, mendCost });
      const hasReason = !flag.others && flag.kind !== "set-zero" && choices.filter(Boolean).length > 1;
      return html`<div class="choices ${flag === current && "current"}">${choices}${
        hasReason &&
        html`<input class="text" data-reason list="reasons" placeholder="Your own reason, if you like" aria-label="Your own reason" maxlength="2000" autocomplete="off">`
      }</div>`;
    },
    cause: (cause) => causeToolsHtml(session, row, cause, mendCost),
    rubric: (section) => rubricFormHtml(row, section, toMark === section.id ? next : undefined),
    isMarking: toMark !== undefined,
    adjustments: adjustHtml(session, row, record),
    comparisons: [await candidatesHtml(session, row, open), sameWorkHtml(session, row, current)],
  };
  const commentForm = formHtml(
    {
      ids: [id],
      rows: [{ action: "comment", reason: reasonField("A comment on this line", { list: "" }) }],
      done: "Comment added",
    },
    undefined,
    html`${buttonHtml("Comment", undefined, "primary")}<button type="button" data-dismiss>Cancel</button><div class="reuse"></div>`,
    html`class="comment"`,
  );
  const body = html`<main class="staff" data-stamp="${stampOf(row)}">${stripHtml(session, row, next, heading !== undefined)}${staffViewHtml({ record, row, files: graded.files(id) }, controls)}
<template id="comment-form">${commentForm}</template>${earlierTextsHtml(graded.rows)}</main><script type="module">${new Html(OPEN_TARGET)}</script>`;
  return { title: name, tab: heading === undefined ? "students" : "", body };
}

/** The way to the next and the previous: in the inbox if that led here, or else in the class. */
function stripHtml(
  { graded: { rows } }: ReviewSession,
  row: Row,
  heading: string | undefined,
  isInbox: boolean,
): Html {
  const items = isInbox ? inboxOf(rows) : [];
  const hrefs = isInbox ? items.map(itemHref) : rows.map(staffHref);
  const place = isInbox
    ? items.findIndex((item) => item.row === row && item.heading === heading)
    : rows.indexOf(row);
  const step = (href: string | undefined, label: string, key: string): Content =>
    href &&
    html`<a class="button" href="../${href}" data-key="${key}">${label} <kbd aria-hidden="true">${key}</kbd></a>`;
  return html`<nav class="strip" aria-label="Next and previous"><span class="muted">${place >= 0 && `${place + 1} of ${hrefs.length} in the ${isInbox ? "inbox" : "class"}`}</span>
<a href="../${hrefOf(studentPaths(row.fileName).feedback)}" target="_blank">What the student sees</a><span class="choices">${step(hrefs[place - 1], "Previous", "k")}${step(hrefs[place + 1], "Next", "j")}</span></nav>`;
}

function causeToolsHtml(
  { graded: { rows } }: ReviewSession,
  row: Row,
  cause: Cause,
  mendCost: number,
): Content {
  const sharing = rows.filter(({ causes }) => causes.some(({ key }) => key === cause.key)).length;
  return [
    sharing > 0 &&
      html`<a href="../${causeHref(cause.key)}">${sharing > 1 ? `Decide for all ${sharing} with this cause` : "Decide this cause"}</a>`,
    cause.mend && mendFormHtml({ ids: [row.student.id] }, cause, mendCost),
  ];
}

/** The student's rows, and a form for each kind that no flag asks for. */
function adjustHtml({ graded: { plan, assignment } }: ReviewSession, row: Row, record: StudentRecord): Html {
  const lineOf = (label: string, done: string, one: RowForm): Html =>
    formHtml(
      { ids: [row.student.id], rows: [one], done },
      html`<span>${label}</span>`,
      buttonHtml("Add"),
      html`aria-label="${label}"`,
    );
  const typed = (action: string, label: string, done: string, attributes: Html, reason = "Reason"): Html => {
    const value = html`<input name="value" aria-label="${label}" autocomplete="off" required ${attributes}>`;
    return lineOf(label, done, { action, value, reason: reasonField(reason) });
  };
  const number = html`class="points" inputmode="decimal"`;
  const comment = html`<input name="reason" class="text" list="comments" data-key="c" placeholder="On the whole work. For a line, click it." aria-label="Comment" maxlength="2000" autocomplete="off" required>`;
  const due = withAction(row.decisions, "due")[0]?.value ?? plan.due;
  const others = [
    typed("comment", "At a line", "Comment added", html`class="text" placeholder="FILE:LINE"`, "Comment"),
    typed("percent", "Percent off", "Percentage taken off", number),
    typed("score", "Set score", "Score set", number),
    assignment.tiers.length > 0 && typed("letter", "Set letter", "Letter set", html`class="points"`),
    typed("file", "Grade file", "File chosen", html`class="text" placeholder="Its name"`),
  ];
  const late = record.adjustments?.find(({ kind }) => kind === "lateness");
  return html`<section class="card list adjust"><h2>Adjustments</h2><small>The student reads each comment and reason.</small>
<ul>${late && html`<li><div><b>${late.description}</b><small>${late.reason}</small></div></li>`}${row.decisions.map((_, place) => adjustmentHtml(row, place))}</ul>
${lineOf("Comment", "Comment added", { action: "comment", reason: comment })}
${typed("points", "Points", "Points given", html`${number} data-key="p" placeholder="±"`)}
${(plan.due ?? row.attempt?.time) && typed("due", "Extend to", "Extension given", html`type="datetime-local" data-key="e" value="${due?.text.slice(0, 16).replace(" ", "T")}"`)}
<details><summary>More</summary>${others}</details></section>`;
}

/** The files that a flag offers, so that nobody chooses one unseen. */
async function candidatesHtml({ graded }: ReviewSession, row: Row, open: readonly Flag[]): Promise<Content> {
  const paths = [...new Set(open.flatMap((flag) => filesToChoose(row, flag)))];
  if (paths.length === 0) return undefined;
  const { download } = graded.plan.settings;
  if (!existsSync(download))
    return html`<p class="notice">To show or choose these files, the download must be at <code>${download}</code>. Put it back, or run <code>shipshape grade</code> on it.</p>`;
  const handedIn = await graded.handedIn(row.student.id);
  const [first, ...others] = paths.flatMap((file) => {
    const bytes = handedIn.get(file);
    return bytes?.length && !bytes.includes(0) ? { heading: file, file, text: toText(bytes) } : [];
  });
  if (!first) return undefined;
  const shown =
    others.length > 0
      ? others.map((other) => sideBySideHtml(first, other, { onlyDifferences: true }))
      : codeHtml(first.file, first.text);
  return html`<details class="compare" ${!row.graded && "open"}><summary>The files to choose from${others.length > 0 && ", where they differ"}</summary>${shown}</details>`;
}

function sameWorkHtml({ graded }: ReviewSession, row: Row, current: Flag | undefined): Content {
  const flag = row.flags.find(({ others }) => others);
  return flag?.others?.map((id, index) => {
    const other = graded.row(id);
    return (
      other &&
      html`<details class="compare" ${flag === current && index === 0 && "open"}><summary>Side by side with ${nameHtml(other.student)}. The lines that differ are tinted.</summary>${pairHtml(row, other, ({ student }) => graded.files(student.id), "../")}</details>`
    );
  });
}
