import {
  type Assignment,
  DEFAULT_LIMITS,
  type Policy,
  type RubricItem,
  type Section,
  type Whitespace,
} from "../model/assignment.ts";
import { suggestName } from "../support/wording.ts";
import { checkSchema } from "./check-schema.ts";
import type { Report } from "./problem.ts";
import { pointsLeft } from "./share-points.ts";
import { plainData } from "./yaml/plain-data.ts";
import { locate, type YamlNode } from "./yaml/tree.ts";

/** What `schemas/assignment.schema.json` allows. */
interface ManifestData {
  id: string;
  title: string;
  files?: string[];
  imports?: Record<string, string[]>;
  whitespace?: Whitespace;
  limits?: Record<string, number>;
  tiers?: string[];
  mends?: Assignment["mends"];
  policy?: Pick<Policy, "rules">;
  sections: SectionData[];
}

interface SectionData extends Pick<Section, "id" | "title" | "points" | "tier" | "handout" | "rules"> {
  file?: string;
  covers?: string[];
  "extra-credit"?: boolean;
  "by-hand"?: { file?: string; rubric?: RubricItem[] } | null;
}

/** The assignment that `assignment.yaml` describes, still without cases. */
export function readManifest(
  document: YamlNode,
  provided: Assignment["provided"],
  report: Report,
): Omit<Assignment, "fingerprint" | "casesVersion"> | undefined {
  const data = plainData(document, report) as ManifestData;
  if (!checkSchema("assignment", document, data, report)) return undefined;
  checkNames(data, provided, (path, message, fix) => report({ at: locate(document, path).at, message, fix }));

  const { id, title, files = [], imports = {}, whitespace = "exact", tiers = [], mends } = data;
  const limits = { ...DEFAULT_LIMITS, ...inCamelCase(data.limits) };
  const policy = data.policy && {
    rules: data.policy.rules,
    allowedFunctions: [],
    allowedMethods: [],
    ...inCamelCase(data.policy),
  };
  const sections = data.sections.map(({ "by-hand": byHand, "extra-credit": isExtra, ...section }) => ({
    file: byHand === undefined ? (files[0] ?? "") : "",
    covers: [],
    ...section,
    cases: [],
    withheld: 0,
    ...(isExtra && { extraCredit: true as const }),
    ...(byHand !== undefined && { byHand: { rubric: [], ...byHand } }),
  }));
  return { id, title, files, imports, provided, whitespace, limits, tiers, policy, mends, sections };
}

function inCamelCase(settings: object = {}): object {
  const renamed = (key: string): string => key.replace(/-(\w)/, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [renamed(key), value]));
}

type Refuse = (path: (string | number)[], message: string, fix: string) => void;

function checkIds(parts: readonly { id: string }[], path: string[], refuse: Refuse): void {
  for (const [index, { id }] of parts.entries())
    if (parts.findIndex((other) => other.id === id) < index)
      refuse(
        [...path, index, "id"],
        `The id "${id}" is used twice in "${path.at(-1)}".`,
        "Give each its own.",
      );
}

/** Checks a section's rules or rubric. `refuse` takes paths inside the section. */
function checkParts(section: SectionData, refuse: Refuse): void {
  const { id, points, "by-hand": byHand } = section;
  const path = byHand === undefined ? ["rules"] : ["by-hand", "rubric"];
  const parts = (byHand === undefined ? section.rules : byHand?.rubric) ?? [];
  checkIds(parts, path, refuse);
  const left = pointsLeft({ points, rules: parts });
  if (left < 0 || (left > 0 && byHand?.rubric)) {
    const sum = Number((points - left).toPrecision(10));
    refuse(
      path,
      `These points add up to ${sum}, but the section "${id}" has ${points}.`,
      "Change one or the other.",
    );
  }
  if (byHand === undefined) return;
  for (const key of (["file", "tier", "covers", "rules"] as const).filter((name) => name in section)) {
    const fix = key === "file" ? 'Indent it to stand under "by-hand".' : "Remove it.";
    refuse([key], `A section that is marked by hand cannot have "${key}".`, fix);
  }
}

/** Checks that each name refers to something, which a schema cannot. */
function checkNames(
  { files = [], imports = {}, tiers = [], policy, sections }: ManifestData,
  provided: Assignment["provided"],
  refuse: Refuse,
): void {
  if (files.length === 0 && sections.some((section) => section["by-hand"] === undefined)) {
    refuse(
      [],
      'This file has no "files".',
      'Add "files:". The Python files that a student hands in, such as [battleship.py].',
    );
  }
  checkIds(sections, ["sections"], refuse);
  for (const [index, section] of sections.entries()) {
    const { file, tier } = section;
    checkParts(section, (path, message, fix) => refuse(["sections", index, ...path], message, fix));
    if (file !== undefined && section["by-hand"] === undefined && !files.includes(file)) {
      refuse(["sections", index, "file"], `"${file}" is not in "files".`, suggestName(file, files));
    }
    if (tier !== undefined && !tiers.includes(tier)) {
      const fix = tiers.length > 0 ? suggestName(tier, tiers) : 'Add "tiers": the letters, lowest first.';
      refuse(["sections", index, "tier"], `"${tier}" is not in "tiers".`, fix);
    }
    if (tier !== undefined && section["extra-credit"]) {
      const message = "Extra credit cannot be in a tier, since the letter would need it.";
      refuse(["sections", index, "tier"], message, 'Remove "tier" or "extra-credit".');
    }
  }
  if (sections.every((section) => section["extra-credit"])) {
    const fix = 'Remove "extra-credit", and make the column extra credit in your gradebook.';
    refuse(["sections"], "Every section is extra credit, so the maximum would be 0.", fix);
  }
  if (policy) checkPolicy(policy, refuse);
  for (const [index, tier] of tiers.entries()) {
    if (sections.some((section) => section.tier === tier)) continue;
    refuse(
      ["tiers", index],
      `No section is in tier ${tier}.`,
      `Give a section "tier: ${tier}", or remove the tier.`,
    );
  }
  for (const [index, file] of files.entries()) {
    if (!Object.hasOwn(provided, file)) continue;
    const fix = "Move the copy in provided/ to starter/: it would replace every student's file.";
    refuse(["files", index], `${file} is both handed in and provided.`, fix);
  }
  for (const file of Object.keys(imports).filter((name) => !Object.hasOwn(provided, name))) {
    refuse(
      ["imports", file],
      `There is no provided/${file}.`,
      "Name a file under provided/, without that prefix.",
    );
  }
}

const RULE_OF_LIST = {
  "banned-calls": "banned-call",
  "banned-statements": "banned-statement",
  "needs-recursion": "missing-recursion",
  "needs-docstring": "missing-docstring",
} as const;

/** A list without its rule, or a rule without its list, would ban nothing in silence. */
function checkPolicy(policy: NonNullable<ManifestData["policy"]>, refuse: Refuse): void {
  for (const [list, rule] of Object.entries(RULE_OF_LIST)) {
    if (list in policy && !policy.rules[rule]) {
      const fix = `Add "${rule}: zero" or "${rule}: review" to "rules".`;
      refuse(["policy", list], `Nothing says what breaking "${list}" costs.`, fix);
    } else if (policy.rules[rule] && !(list in policy)) {
      refuse(
        ["policy", "rules", rule],
        `"${rule}" has nothing to look for.`,
        `Add "${list}:" beside "rules", with a list.`,
      );
    }
  }
}
