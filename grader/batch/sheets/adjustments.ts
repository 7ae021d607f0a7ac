import type { Student } from "../../intake/download/student.ts";
import { type Assignment, POLICY_RULES, type PolicyRule } from "../../model/assignment.ts";
import { closestName, suggestName } from "../../support/wording.ts";
import { Directory, isRoundedId } from "./directory.ts";
import { STUDENT_COLUMNS } from "./roster.ts";
import { headingKey, readTable, type SheetRow, sheetError } from "./table.ts";

/** What staff can decide. */
export type Decision =
  | { action: "points" | "percent" | "score"; value: number }
  | { action: "letter"; value: string | null }
  | { action: "file"; value: string }
  | { action: "waive"; value: PolicyRule };

/** One row of the adjustments. */
export type Adjustment = Decision & { reason: string; row: number };

const { id, campusId, login, email, name } = STUDENT_COLUMNS;
const COLUMNS = {
  id: [...id, ...campusId, ...login, ...email],
  name,
  action: ["action", "decision", "adjustment", "type", "kind"],
  value: ["value", "amount"],
  reason: ["reason", "why", "comment", "note", "notes"],
};
type Key = keyof typeof COLUMNS;

const ACTIONS = {
  points: ["points", "add", "addpoints"],
  percent: ["percent", "percentage", "takepercent", "takepercentage"],
  score: ["score", "setscore"],
  letter: ["letter", "setletter"],
  file: ["file", "choosefile"],
  waive: ["waive", "waiver"],
};

class RowError extends Error {}

/** Reads the staff's decisions, by student. Any row that is not clear is an error, and all are reported at once. */
export function readAdjustments(
  file: string,
  students: readonly Student[],
  assignment: Assignment,
): Map<Student, Adjustment[]> {
  const { rows } = readTable<Key>(file, {
    columns: COLUMNS,
    isComplete: (found) =>
      (found.has("id") || found.has("name")) && found.has("action") && found.has("value"),
    needs: "the columns id, action, value and reason",
  });
  const directory = new Directory(students);
  const byStudent = new Map<Student, Adjustment[]>();
  const problems: string[] = [];
  for (const { number, cells, overflow } of rows) {
    if (!cells.action && !cells.value && /^# /.test(cells.id ?? cells.name ?? "")) continue;
    try {
      if (overflow)
        throw new RowError(
          `it has more cells than there are headings. Put quotes around a cell with a comma: ${overflow}`,
        );
      const student = studentOf(cells, directory, students);
      const decision = decisionOf(cells, assignment);
      if (!cells.reason) throw new RowError("it gives no reason. Add one in a column headed reason.");
      const adjustment = { ...decision, reason: cells.reason, row: number };
      const earlier = byStudent.get(student) ?? [];
      const clash = earlier.find((other) => clashes(other, adjustment));
      if (clash)
        throw new RowError(
          `row ${clash.row} already has this decision (${clash.action}) for ${student.name}. Keep one of them.`,
        );
      byStudent.set(student, [...earlier, adjustment]);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      problems.push(`row ${number}: ${error.message}`);
    }
  }
  if (problems.length > 0) throw sheetError(file, problems);
  return byStudent;
}

const clashes = (a: Adjustment, b: Adjustment): boolean =>
  a.action === b.action &&
  (a.action === "score" || a.action === "letter" || (a.value === b.value && a.reason === b.reason));

function studentOf(
  { id, name }: SheetRow<Key>["cells"],
  directory: Directory<Student>,
  students: readonly Student[],
): Student {
  const text = id ?? name;
  if (text === undefined) throw new RowError("it names no student.");
  if (isRoundedId(text))
    throw new RowError(`a spreadsheet has rounded the id to ${text}. Format the column as text.`);
  const namesakes = id && name ? directory.withName(name) : [];
  const found = directory.find(text);
  const named = found.filter((one) => namesakes.includes(one));
  const [student, ...others] = named.length > 0 ? named : found;
  const label = (one: Student): string => (one.id === one.name ? one.id : `${one.id} (${one.name})`);
  if (!student) {
    const closest = /^\d+$/.test(text)
      ? undefined
      : closestName(
          text,
          students.flatMap((one) => [one.id, one.name]),
        );
    const advice = closest
      ? `Did you mean "${closest}"?`
      : "Use an id from grades.csv, or give a --roster that lists them.";
    throw new RowError(`there is no student "${text}". ${advice}`);
  }
  if (others.length > 0) {
    const advice = found.some((one) => one.id === text) ? "Use the name, or another id" : "Use the id";
    throw new RowError(`"${text}" could be ${[student, ...others].map(label).join(" or ")}. ${advice}.`);
  }
  if (namesakes.length > 0 && !namesakes.includes(student))
    throw new RowError(`the id is that of ${label(student)}, but the name is ${name}.`);
  return student;
}

function decisionOf(
  { action: written = "", value }: SheetRow<Key>["cells"],
  { tiers, policy }: Assignment,
): Decision {
  const actions = Object.keys(ACTIONS) as Decision["action"][];
  const action = actions.find((key) => ACTIONS[key].includes(headingKey(written)));
  if (!action) throw new RowError(`"${written}" is not an action. ${suggestName(written, actions)}`);
  if (value === undefined) throw new RowError(`${action} needs a value.`);
  switch (action) {
    case "file":
      return { action, value: value.replaceAll("\\", "/") };
    case "letter": {
      const letter =
        tiers.find((tier) => tier.toLowerCase() === value.toLowerCase()) ??
        /^[A-F][+-]?$/i.exec(value)?.[0].toUpperCase();
      if (letter || value.toLowerCase() === "none") return { action, value: letter ?? null };
      throw new RowError(`"${value}" is not a letter. Use a tier, A to F with or without + or -, or none.`);
    }
    case "waive": {
      const rules = POLICY_RULES.filter((rule) => policy?.rules[rule]);
      const rule = rules.find((known) => headingKey(known) === headingKey(value));
      if (rule) return { action, value: rule };
      throw new RowError(
        `"${value}" is not banned in this assignment. ${rules.length > 0 ? suggestName(value, rules) : "Nothing is."}`,
      );
    }
    case "percent":
      return { action, value: percentOf(value) };
    default: {
      const number = numberOf(value);
      if (action === "score" && number < 0)
        throw new RowError(`a score cannot be ${value}. To take points off, use the action points.`);
      return { action, value: number };
    }
  }
}

function numberOf(written: string): number {
  const text = written
    .normalize("NFKC")
    .replace(/^[−–]/, "-")
    .replace(/^([+-]) /, "$1");
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    throw new RowError(`${written} could be thousands or decimals. Write it with at most two decimals.`);
  }
  if (!/^[+-]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:E[+-]0[0-2])?$/.test(text))
    throw new RowError(`"${written}" is not a number, such as 2.5 or -3.`);
  return Number(text.replace(",", "."));
}

function percentOf(written: string): number {
  const percent = Math.abs(numberOf(written.replace(/ ?%$/, "")));
  if (written.startsWith("+") || percent > 100)
    throw new RowError(`percent takes 0 to 100% off, so it cannot be ${written}.`);
  if (percent > 0 && percent < 1 && !written.endsWith("%")) {
    throw new RowError(
      `${written} could mean ${Math.round(percent * 100)}% or ${percent}%. Write it with a % sign.`,
    );
  }
  return percent;
}
