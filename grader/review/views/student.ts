import { excusesFor } from "../../batch/grading/excused.ts";
import { hrefOf, staffHref } from "../../batch/pages/links.ts";
import { groupKeyOf } from "../../batch/pages/shared-failures.ts";
import { type Controls, OPEN_TARGET, type ShownWork, staffViewHtml } from "../../batch/pages/staff-view.ts";
import type { Course } from "../../batch/plan/course.ts";
import { type Adjustment, withAction } from "../../batch/records/adjustment.ts";
import { headingOf } from "../../batch/records/flags.ts";
import type { StudentRecord } from "../../batch/records/record.ts";
import type { Row } from "../../batch/records/row.ts";
import { lostPoints } from "../../reports/digest/scores.ts";
import { type Content, Html, html } from "../../reports/html/html.ts";
import { commentsIn } from "../comments.ts";
import { inboxOf, isUntested, itemHref, placeIn, sharersOf } from "../inbox.ts";
import type { ReviewSession } from "../session.ts";
import { decisionHtml, rowToolsHtml } from "./adjustments.ts";
import { causeHref } from "./causes.ts";
import { comparisonsHtml } from "./comparisons.ts";
import { choicesHtml } from "./flag-choices.ts";
import {
  buttonHtml,
  earlierTextsHtml,
  FORECAST,
  fieldHtml,
  formHtml,
  keyHtml,
  mendRow,
  pointsField,
  reasonField,
  usualMendCost,
} from "./forms.ts";
import { rubricFormHtml } from "./rubric.ts";
import type { View } from "./shell.ts";

/** How a student's page was reached. */
interface Way {
  /** The heading of the flag by which the inbox led here. */
  flag?: string;
  /** Present if a member of a team is treated apart. */
  alone?: string;
}

/** A student's staff view with its controls. */
export async function studentView(session: ReviewSession, row: Row, way: Way): Promise<View> {
  const { shown } = session;
  const work = shown.work(row);
  const { record } = work;
  const open = row.flags.filter(({ seen }) => !seen);
  const current = open.find((flag) => headingOf(flag) === way.flag) ?? open[0];
  const next = way.flag !== undefined && current ? headingOf(current) : undefined;
  const hasOwnMarks = withAction(row.decisions, "mark").some(({ group }) => !group);
  const isAlone = way.alone !== undefined || hasOwnMarks;
  const students = isAlone ? [row] : shown.teamOf(row);
  const byHand = record.sections?.filter((section) => section.byHand) ?? [];
  const hasCode = record.status === "graded" && record.sections.length > byHand.length;
  const [waitingMark] = withAction(row.decisions, "mark").filter(({ waits }) => waits);
  const toMark =
    (next && current?.section) || waitingMark?.value.section || (hasCode ? undefined : byHand[0]?.id);
  const [mendCost, comments] = [usualMendCost(shown), commentsIn(shown.rows)];
  const toolsOf = (one: Adjustment): Html => rowToolsHtml(row, one, comments);
  const commentBox = commentFormHtml(students, { draft: "comment", key: "c" });
  const atLines = withAction(row.decisions, "comment").filter((_, index) => record.comments?.[index]?.line);
  const listed = row.decisions.filter((one) => !one.waits && !atLines.some((other) => other === one));
  const rows = listed.map((one) => html`<li>${decisionHtml(one)}${toolsOf(one)}</li>`);

  const controls: Controls = {
    flag(flag) {
      if (flag.seen || (current && flag !== current && isUntested(flag) && isUntested(current)))
        return undefined;
      const sharers = isAlone ? [row] : sharersOf(shown, row, flag);
      return choicesHtml(shown, row, flag, {
        students: sharers,
        next,
        isOnOwnPage: true,
        hasKeys: flag === current,
        mendCost,
      });
    },
    cause: (index) => causeToolsHtml(session, work, students, index, mendCost),
    comment(index) {
      const one = withAction(row.decisions, "comment")[index];
      return one && toolsOf(one);
    },
    rubric: (section) =>
      rubricFormHtml(
        { students, next: section.id === toMark ? next : undefined },
        section,
        section.id === toMark && commentBox,
      ),
    toMark,
    documentHref: (name, bytes) => session.documentHref(name, bytes),
    adjustments: adjustHtml(shown.graded.course, record, students, rows, !toMark && commentBox),
    comparisons: await comparisonsHtml(session, row, current),
  };
  const view = staffViewHtml(work, controls);
  const body = html`<main class="staff" data-page="student ${row.student.id}">${stripHtml(session, row, next, way)}${teamHtml(shown.teamOf(row), row, way, hasOwnMarks)}${shown.about(row, view)}
<template id="comment-form">${commentFormHtml(students)}</template>${earlierTextsHtml(shown.rows)}</main><script type="module">${new Html(OPEN_TARGET)}</script>`;
  return { title: row.student.name, tab: way.flag === undefined ? "students" : "", body };
}

/** The box for a comment on the whole work, or else the form that opens under a line. */
function commentFormHtml(students: readonly Row[], box?: { draft: string; key: string }): Html {
  const field = box
    ? reasonField("A comment on the whole work", box, "comments")
    : reasonField("A comment on this line, as in: Repeated code, -1", {}, "");
  const buttons = box
    ? [buttonHtml("Comment"), FORECAST]
    : [
        buttonHtml("Comment", undefined, "primary"),
        html`<button type="reset">Cancel</button>`,
        FORECAST,
        html`<div class="reuse"></div>`,
      ];
  return formHtml(
    { students, rows: [{ action: "comment", reason: field }] },
    undefined,
    buttons,
    html`class="line ${!box && "comment"}" data-comment`,
  );
}

/** The way to the next and the previous: in the inbox if that led here, or else in the class. */
function stripHtml({ shown }: ReviewSession, row: Row, heading: string | undefined, { flag }: Way): Html {
  const items = flag === undefined ? undefined : inboxOf(shown);
  const hrefs = items?.map(itemHref) ?? shown.rows.map(staffHref);
  const place = items ? placeIn(items, row, heading) : shown.rows.indexOf(row);
  const step = (href: string | undefined, label: string, key: string): Content =>
    href && html`<a class="button" href="../${href}" data-key="${key}">${label}${keyHtml(key)}</a>`;
  return html`<nav class="strip" aria-label="Next and previous"><span class="muted">${place >= 0 && `${place + 1} of ${hrefs.length} in the ${items ? "inbox" : "class"}`}</span>
<a href="../${hrefOf(`feedback/${row.fileName}.html`)}" target="_blank">What the student sees</a><span class="choices">${step(hrefs[place - 1], "Previous", "k")}${step(hrefs[place + 1], "Next", "j")}</span></nav>`;
}

/** Whom the page's decisions are for: the whole team, or one member. */
function teamHtml(team: readonly Row[], row: Row, { flag, alone }: Way, hasOwnMarks: boolean): Content {
  if (team.length < 2) return undefined;
  const query = flag === undefined ? "" : `flag=${encodeURIComponent(flag)}&`;
  const link = (member: Row, rest: string, label: Content, isChosen: boolean): Html =>
    html`<a class="button" href="../${staffHref(member)}?${query}${rest}" aria-current="${String(isChosen)}">${label}</a>`;
  const isAlone = alone !== undefined || hasOwnMarks;
  const follower = [row, ...team].find(({ decisions }) =>
    withAction(decisions, "mark").every(({ group }) => group),
  );
  return html`<nav class="choices team" aria-label="Decide for"><span class="muted">Decide for</span>${
    follower && link(follower, "", `All of team ${row.student.group}`, !isAlone)
  }${team.map((member) => link(member, "alone", member.student.name, isAlone && member === row))}</nav>`;
}

function causeToolsHtml(
  { shown }: ReviewSession,
  { row, record }: ShownWork,
  students: readonly Row[],
  index: number,
  mendCost: number,
): Content {
  const cause = row.causes[index];
  if (!cause) return undefined;
  const key = groupKeyOf(cause);
  const sharing = shown.rows.filter(({ causes }) =>
    causes.some((one) => one.key === cause.key && groupKeyOf(one) === key),
  ).length;
  const excuse = {
    action: "excuse",
    reason: reasonField("Why these cases count as passed", { draft: `excuse ${key}` }),
  };
  return [
    html`<a href="../${causeHref(key)}">${sharing > 1 ? `Decide for all ${sharing} with this cause` : "Decide this cause"}</a>`,
    record.status === "graded" &&
      excusesFor(index, record).length > 0 &&
      html`<details class="edit"><summary>Excuse</summary>${formHtml({ students, rows: [excuse], cause: key }, undefined, [buttonHtml("Excuse"), FORECAST])}</details>`,
    cause.mendDiff &&
      formHtml({ students, rows: [mendRow(row, cause, mendCost)] }, buttonHtml("Accept the mend"), FORECAST),
  ];
}

/** The student's rows, and a form for each kind that no flag asks for. */
function adjustHtml(
  { assignment, ...course }: Course,
  record: StudentRecord,
  students: readonly Row[],
  rows: Content,
  commentBox: Content,
): Html {
  const lineOf = (action: string, label: string, value: Html): Html =>
    formHtml(
      {
        students,
        rows: [
          {
            action,
            value,
            reason: reasonField(action === "comment" ? "Comment" : "Reason", { draft: `${action} reason` }),
          },
        ],
      },
      html`<span>${label}</span>`,
      [buttonHtml("Add"), FORECAST],
      html`class="line" aria-label="${label}"`,
    );
  const number = (action: string, label: string, key?: string): Html =>
    lineOf(action, label, pointsField(label, { draft: action, key }));
  const typed = (action: string, label: string, attributes: Html, more = {}): Html =>
    lineOf(
      action,
      label,
      fieldHtml("value", label, {
        draft: `${action} value`,
        attributes: html`required ${attributes}`,
        ...more,
      }),
    );
  const due = withAction(students[0]?.decisions ?? [], "due")[0]?.value ?? course.due;
  const failing = (record.sections ?? []).flatMap(({ id, cases }) => {
    const lost = cases.filter(lostPoints);
    return lost.length > 0
      ? [id, ...lost.flatMap(({ rule, name }) => [`${id}/${rule ?? name}`, `${id}/${name}`])]
      : [];
  });
  const others = [
    (course.due ?? record.attempt?.time) &&
      typed("due", "Extend to", html`type="datetime-local"`, {
        key: "e",
        value: due?.text.slice(0, 16).replace(" ", "T"),
      }),
    course.latePenalty !== undefined && number("late", "Days late"),
    failing.length > 0 &&
      typed("excuse", "Excuse", html`class="text" list="failing" placeholder="Section, rule or case"`),
    typed("comment", "At a line", html`class="text" placeholder="FILE:LINE"`),
    number("percent", "Percent off"),
    number("score", "Set score"),
    assignment.tiers.length > 0 && typed("letter", "Set letter", html`class="points"`),
    typed("file", "Grade file", html`class="text" placeholder="Its name"`),
  ];
  const late = record.adjustments?.find(({ kind }) => kind === "lateness");
  return html`<section class="card list adjust"><h2>Adjustments <small>The student reads each comment and reason.</small></h2>
<ul>${late && html`<li><div><b>${late.description}</b><small>${late.reason}</small></div></li>`}${rows}</ul>${commentBox}${number("points", "Points ±", "p")}
<details><summary>More</summary>${others}<datalist id="failing">${[...new Set(failing)].map((value) => html`<option value="${value}"></option>`)}</datalist></details></section>`;
}
