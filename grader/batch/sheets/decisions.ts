import { headingKey } from "../../intake/table.ts";
import { type Assignment, POLICY_RULES } from "../../model/assignment.ts";
import { counted, suggestName } from "../../support/wording.ts";
import { casesNamed } from "../grading/excused.ts";
import { wordsIn } from "../grading/made-for.ts";
import type { CodeLine, Decision } from "../records/adjustment.ts";
import { canBeSeen, FLAG_KINDS, type FlagKind } from "../records/flags.ts";
import { numberOf, percentOf, RowError, timeOf } from "./cells.ts";

/** Each action, as people write it. */
const ACTIONS: Record<Decision["action"], string[]> = {
  points: ["points", "add", "addpoints"],
  percent: ["percent", "percentage", "takepercent", "takepercentage"],
  score: ["score", "setscore"],
  letter: ["letter", "setletter"],
  file: ["file", "choosefile"],
  waive: ["waive", "waiver"],
  due: ["due", "extension", "deadline"],
  late: ["late", "dayslate"],
  excuse: ["excuse", "excused"],
  mark: ["mark", "marks"],
  comment: ["comment"],
  mend: ["mend"],
  seen: ["seen"],
};

/** Reads a row's action and value. A time with no offset is read in `zone`. */
export function decisionOf(written: string, value: string, assignment: Assignment, zone?: string): Decision {
  const actions = Object.keys(ACTIONS) as Decision["action"][];
  const word = headingKey(written);
  const action = actions.find((key) => ACTIONS[key].includes(word));
  if (!written) throw new RowError(`it gives no action. ${suggestName("", actions)}`);
  if (!action) throw new RowError(`"${written}" is not an action. ${suggestName(written, actions)}`);
  if (action === "comment") return commentOf(value);
  if (action === "seen") return { action, value: value ? flagKindOf(value) : null };
  if (!value) throw new RowError(`${action} needs a value.`);
  switch (action) {
    case "file":
      return { action, value: value.replaceAll("\\", "/") };
    case "letter": {
      const letter =
        assignment.tiers.find((tier) => tier.toLowerCase() === value.toLowerCase()) ??
        /^[A-F][+-]?$/i.exec(value)?.[0].toUpperCase();
      if (letter || value.toLowerCase() === "none") return { action, value: letter ?? null };
      throw new RowError(`"${value}" is not a letter. Use a tier, A to F with or without + or -, or none.`);
    }
    case "waive": {
      const rules = POLICY_RULES.filter((rule) => assignment.policy?.rules[rule]);
      const rule = rules.find((known) => headingKey(known) === headingKey(value));
      if (rule) return { action, value: rule };
      throw new RowError(
        `"${value}" is not banned in this assignment. ${rules.length > 0 ? suggestName(value, rules) : "Nothing is."}`,
      );
    }
    case "due":
      return { action, value: timeOf(value, zone) };
    case "late":
      if (value.toLowerCase() === "lms") return { action, value: "lms" };
      if (/^\d{1,3}(?:[.,]0+)?$/.test(value)) return { action, value: Number.parseInt(value, 10) };
      throw new RowError(
        `"${value}" is not a number of days, such as 2. If the LMS charges lateness itself, write lms.`,
      );
    case "excuse": {
      const [, section = "", part] = /^(.*?)(?: ?\/ ?(.+))?$/.exec(value) ?? [];
      return { action, value: { section, part } };
    }
    case "mark":
      return markOf(value, assignment);
    case "mend": {
      const [, at, points = ""] = /^(?:(.*?) ?= ?)?([^=]*)$/.exec(value) ?? [];
      // The points are taken off, however their sign is written.
      return { action, value: { at: at ? codeLineOf(at) : undefined, points: Math.abs(numberOf(points)) } };
    }
    case "percent":
      return { action, value: percentOf(value) };
    case "points":
      return { action, value: numberOf(value) };
    case "score":
      if (numberOf(value) >= 0) return { action, value: numberOf(value) };
      throw new RowError(`a score cannot be ${value}. To take points off, use the action points.`);
  }
}

/** The same for rows that decide the same. Only points and comments are told apart by their words. */
export function keyOf(decision: Decision, written: string, reason: string): string {
  const { action, value } = decision;
  if (action === "due") return `due ${value.last}`;
  if (action === "mark" && !written.includes("=")) return `mark ${value.section}.${value.item}`;
  return JSON.stringify([decision, ["points", "percent", "comment"].includes(action) ? reason : ""]);
}

/** Throws a RowError if a decision does not fit the assignment, unless it did when it was made. */
export function checkDecision({ action, value }: Decision, { sections }: Assignment, madeFor?: string): void {
  if (action === "mark") {
    const section = sections.find(({ id }) => id === value.section);
    const { points: most = 0 } = section?.byHand?.rubric.find(({ id }) => id === value.item) ?? section ?? {};
    const name = [value.section, value.item].filter(Boolean).join(".");
    if (value.points < 0 || value.points > Math.max(most, ...wordsIn(madeFor, "of").map(Number)))
      throw new RowError(
        `${name} is worth ${counted(most, "point")}, so its mark cannot be ${value.points}.`,
      );
  }
  if (action !== "excuse" || madeFor || casesNamed(value, sections).length > 0) return;
  const cases = casesNamed({ section: value.section }, sections);
  const ids = sections.flatMap(({ id, cases }) => (cases.length > 0 ? id : []));
  if (cases.length === 0)
    throw new RowError(`"${value.section}" is not a section with cases. ${suggestName(value.section, ids)}`);
  const parts = new Set([...cases.flatMap(({ rule }) => rule ?? []), ...cases.map(({ name }) => name)]);
  throw new RowError(
    `${value.section} has no rule or case "${value.part}". ${suggestName(value.part ?? "", [...parts])}`,
  );
}

/** `FILE:LINE`, `FILE:LINE=POINTS`, points alone, or nothing. */
function commentOf(written: string): Decision {
  const [, at, amount] = /^(.*:.*?|)(?:(?:^| ?= ?)([^:=]+))?$/.exec(written) ?? [undefined, written];
  // A number without a sign could be a line.
  if (at === "" && amount && !/^[=+−–-]/.test(written))
    throw new RowError(
      `"${written}" is not a file and a line, such as main.py:12, or points with a sign, such as -1.`,
    );
  return {
    action: "comment",
    value: at ? codeLineOf(at) : null,
    points: (amount && numberOf(amount)) || undefined,
  };
}

function codeLineOf(written: string): CodeLine {
  const [, file, line] = /^(.+?) ?: ?([1-9]\d{0,6})$/.exec(written) ?? [];
  if (file) return { file: file.replaceAll("\\", "/"), line: Number(line) };
  throw new RowError(`"${written}" is not a file and a line, such as main.py:12.`);
}

function flagKindOf(written: string): FlagKind {
  const word = headingKey(written);
  const kinds = (Object.keys(FLAG_KINDS) as FlagKind[]).filter(
    (kind) => kind === "conflict" || canBeSeen({ kind }),
  );
  const kind = kinds.find((known) => known.replace("-", "") === word);
  if (kind) return kind;
  throw new RowError(`"${written}" is not a kind of flag that can be seen. ${suggestName(written, kinds)}`);
}

function markOf(written: string, { sections }: Assignment): Decision {
  const targets = sections.flatMap(({ id: section, points, byHand }) =>
    (byHand ? [{ id: undefined, points }, ...byHand.rubric] : []).map(({ id: item, points: most }) => {
      return { name: item ? `${section}.${item}` : section, section, item, most };
    }),
  );
  const names = targets.map(({ name }) => name);
  if (targets.length === 0)
    throw new RowError("no section of this assignment is marked by hand. Use the action points.");
  const [, name = "", amount] = /^(.*?)(?: ?= ?(.*))?$/.exec(written) ?? [];
  const named = targets.filter((one) => one.name.toLowerCase() === name.toLowerCase());
  const found =
    named.length > 0 ? named : targets.filter(({ item }) => item?.toLowerCase() === name.toLowerCase());
  const [target] = found;
  if (!target)
    throw new RowError(
      `"${name}" is not marked by hand. ${suggestName(name, names)} A mark is written as ${names[0]}=${targets[0]?.most}.`,
    );
  if (found.length > 1)
    throw new RowError(`"${name}" could be ${found.map((one) => one.name).join(" or ")}.`);
  const { section, item, most } = target;
  if (amount === undefined && !item) throw new RowError(`give the points too, as in ${section}=${most}.`);
  const points = amount === undefined ? most : numberOf(amount);
  return { action: "mark", value: { section, item, points } };
}
