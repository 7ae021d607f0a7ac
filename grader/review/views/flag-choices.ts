import { type Flag, headingOf, UNSEEABLE } from "../../batch/records/flags.ts";
import type { Row } from "../../batch/records/row.ts";
import { showTime } from "../../intake/download/time.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { removeFormHtml } from "./adjustments.ts";
import { buttonHtml, type DecisionForm, formHtml, mendFormHtml, pointsField, type RowForm } from "./forms.ts";

const MOST_FILES = 6;

/** What "seen" leaves standing, where that is worth saying. */
const SEEN_LABELS: Partial<Record<Flag["kind"], string>> = {
  zero: "Keep the zero",
  "set-zero": "Keep the zero",
  unchecked: "Accept the score",
  ungraded: "Leave ungraded",
  slip: "Keep the score",
  load: "Keep the score",
  blocked: "Keep the score",
  "later-attempt": "Keep the deadline",
};

/** Whose flag is decided, and what happens next. */
type Target = Omit<DecisionForm, "rows" | "done">;

/** Flags that all ask what untested work deserves. One answer settles them all, or it could be paid for twice. */
const UNTESTED: readonly Flag["kind"][] = ["slip", "load", "blocked"];

/** Whether deciding one of a student's flags decides the other. */
export const isSettledWith = (one: Flag, other: Flag): boolean =>
  UNTESTED.includes(one.kind) && UNTESTED.includes(other.kind);

const allOf = (count: number): string => (count === 2 ? "both" : `all ${count}`);

const seenRows = (flags: readonly Flag[]): RowForm[] =>
  [...new Set(flags.map(({ kind }) => kind))].map((value) => ({ action: "seen", value }));

function waiveHtml(target: Target, { rule }: Flag, label: string, key?: string): Content {
  const rows = [{ action: "waive", value: rule, reason: "The course staff allowed it" }];
  return rule && formHtml({ ...target, rows, done: `Waived ${rule}` }, buttonHtml(label, key));
}

function scoreHtml(target: Target, flag: Flag, label: string, key?: string): Html {
  const rows = [{ action: "score", value: pointsField("Score", 0), reason: headingOf(flag) }];
  return formHtml({ ...target, rows, done: "Score given" }, buttonHtml(label, key));
}

/** Marks the section whose file was not handed in, which settles both of its flags. */
function noFileHtml(target: Target, { kind, section }: Flag, label: string, key?: string): Content {
  if (kind !== "missing-file" || !section) return undefined;
  const rows = [
    { action: "mark", prefix: `${section}=`, value: pointsField("Mark", 0), reason: "Its file is missing" },
  ];
  return formHtml({ ...target, rows, done: "Marked" }, buttonHtml(label, key));
}

function seenHtml(target: Target, flags: readonly Flag[], label: string, key?: string): Content {
  const form = { ...target, rows: seenRows(flags), done: "Marked as seen" };
  return flags.every(({ kind }) => kind !== UNSEEABLE) && formHtml(form, buttonHtml(label, key));
}

/** Each way to settle one student's flag, as a form of one click. With `hasKeys`, each also has a key. */
export function choicesHtml(
  row: Row,
  flag: Flag,
  settings: { next?: string; hasKeys?: boolean; mendCost: number },
): Content[] {
  const { next, hasKeys, mendCost } = settings;
  const target = { ids: [row.student.id], flag: headingOf(flag), next };
  let count = 0;
  const key = (): string | undefined => (hasKeys ? String(++count) : undefined);
  const choice = (label: Content, done: string, rows: RowForm[]): Html =>
    formHtml({ ...target, rows, done }, buttonHtml(label, key()));
  const { kind, rule, time, section, others } = flag;
  const files = filesToChoose(row, flag);
  const [best] = row.causes.toSorted((a, b) => (b.mendScore ?? 0) - (a.mendScore ?? 0));
  const earned = {
    action: "points",
    value: pointsField("Points"),
    reason: "For work that the cases could not test",
  };
  const isUntested = UNTESTED.includes(kind);
  const settled = isUntested ? row.flags.filter((one) => !one.seen && isSettledWith(one, flag)) : [flag];
  return [
    ...files.map((value) =>
      choice(html`Grade <code>${value}</code>`, `Graded ${value}`, [
        { action: "file", value, reason: "The course staff chose this file" },
      ]),
    ),
    kind === "ungraded" &&
      row.status !== "grader-error" &&
      row.status !== "ambiguous" &&
      scoreHtml(target, flag, "Give a score of", key()),
    kind === "unchecked" && scoreHtml(target, flag, "Give a score of", key()),
    kind === "set-zero" &&
      !section &&
      removeFormHtml(
        row,
        row.decisions.findIndex(({ action }) => action === "score"),
        buttonHtml("Remove the zero", key()),
      ),
    kind === "missing-file" && section && noFileHtml(target, flag, "Give a mark of", key()),
    others &&
      seenHtml(
        { ...target, ids: [row.student.id, ...others] },
        [flag],
        `Seen for ${allOf(others.length + 1)}`,
        key(),
      ),
    rule && waiveHtml(target, flag, `Waive ${rule}`, key()),
    time &&
      choice(`Extend to ${showTime(time)}`, "Extension given", [
        { action: "due", value: time, reason: "An extension" },
      ]),
    isUntested && best?.mendDiff && mendFormHtml(target, best, mendCost, key()),
    // Nobody can judge that from the inbox's list.
    isUntested && hasKeys && choice("Give points", "Points given", [earned, ...seenRows(settled)]),
    seenHtml(target, settled, SEEN_LABELS[kind] ?? "Seen", hasKeys ? "s" : undefined),
  ];
}

/** The files that a flag offers. Where the only one was graded already, there is no choice. */
export const filesToChoose = ({ graded }: Row, { kind, files = [] }: Flag): string[] =>
  graded && kind === "guess" && files.length < 2 ? [] : files.slice(0, MOST_FILES);

/** The ways to settle one flag for several students at once. */
export function groupChoicesHtml(members: ReadonlyMap<Row, Flag[]>): Content {
  const [flag] = [...members.values()][0] ?? [];
  if (!flag || members.size < 2) return undefined;
  const [rows, heading] = [[...members.keys()], headingOf(flag)];
  const targetOf = (some: readonly Row[]): Target => ({
    ids: some.map(({ student }) => student.id),
    flag: heading,
  });
  // A `seen` row covers a whole kind, and must not hide a flag that this list does not show.
  const plain = rows.filter(({ flags }) =>
    flags.every((one) => one.seen || one.kind !== flag.kind || headingOf(one) === heading),
  );
  const hasNoWork = rows.every(({ status }) => status === "missing" || status === "empty");
  return [
    flag.kind === "ungraded" &&
      hasNoWork &&
      scoreHtml(targetOf(rows), flag, `Give ${allOf(rows.length)} a score of`),
    [...members.values()].flat().every(({ section }) => section === flag.section) &&
      noFileHtml(targetOf(rows), flag, `Give ${allOf(rows.length)} a mark of`),
    waiveHtml(targetOf(rows), flag, `Waive for ${allOf(rows.length)}`),
    plain.length > 1 &&
      seenHtml(
        targetOf(plain),
        [flag],
        `Mark ${plain.length === rows.length ? allOf(rows.length) : plain.length} as seen`,
      ),
  ];
}
