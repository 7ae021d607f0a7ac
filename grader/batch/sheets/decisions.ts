import { headingKey } from "../../intake/table.ts";
import { type Assignment, POLICY_RULES } from "../../model/assignment.ts";
import { counted, suggestName } from "../../support/wording.ts";
import type { CodeLine, Decision } from "../records/adjustment.ts";
import { FLAG_KINDS, type FlagKind, UNSEEABLE } from "../records/flags.ts";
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
  mark: ["mark", "marks"],
  comment: ["comment"],
  mend: ["mend"],
  seen: ["seen"],
};

/** Reads a row's action and value. A time with no offset is read in `zone`. */
export function decisionOf(written: string, value: string, assignment: Assignment, zone?: string): Decision {
  const actions = Object.keys(ACTIONS) as Decision["action"][];
  const action = actions.find((key) => ACTIONS[key].includes(headingKey(written)));
  if (!written) throw new RowError(`it gives no action. ${suggestName("", actions)}`);
  if (!action) throw new RowError(`"${written}" is not an action. ${suggestName(written, actions)}`);
  if (action === "comment") return { action, value: value ? codeLineOf(value) : null };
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

function codeLineOf(written: string): CodeLine {
  const [, file, line] = /^(.+?) ?: ?([1-9]\d{0,6})$/.exec(written) ?? [];
  if (file) return { file: file.replaceAll("\\", "/"), line: Number(line) };
  throw new RowError(`"${written}" is not a file and a line, such as main.py:12.`);
}

function flagKindOf(written: string): FlagKind {
  const kinds = (Object.keys(FLAG_KINDS) as FlagKind[]).filter((kind) => kind !== UNSEEABLE);
  const kind = kinds.find((known) => headingKey(known) === headingKey(written));
  if (kind) return kind;
  throw new RowError(`"${written}" is not a kind of flag that can be seen. ${suggestName(written, kinds)}`);
}

function markOf(written: string, { sections }: Assignment): Decision {
  const targets = sections.flatMap(({ id: section, points: most, byHand }) =>
    byHand
      ? [
          { name: section, section, item: undefined, most },
          ...byHand.rubric.map(({ id: item, points }) => ({
            name: `${section}.${item}`,
            section,
            item,
            most: points,
          })),
        ]
      : [],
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
  if (points < 0 || points > most)
    throw new RowError(`${target.name} is worth ${counted(most, "point")}, so its mark cannot be ${amount}.`);
  return { action: "mark", value: { section, item, points } };
}
