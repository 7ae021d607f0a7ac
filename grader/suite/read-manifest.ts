import {
  type Assignment,
  DEFAULT_LIMITS,
  type Limits,
  type Policy,
  type Section,
  type Whitespace,
} from "../model/assignment.ts";
import { suggestName } from "../support/wording.ts";
import { checkSchema } from "./check-schema.ts";
import type { Report } from "./problem.ts";
import { plainData } from "./yaml/plain-data.ts";
import { locate, type YamlNode } from "./yaml/tree.ts";

/** What `schemas/assignment.schema.json` allows. */
interface ManifestData {
  id: string;
  title: string;
  files: [string, ...string[]];
  imports?: Record<string, string[]>;
  whitespace?: Whitespace;
  limits?: Record<string, number>;
  tiers?: string[];
  policy?: { rules: Policy["rules"]; "allowed-functions"?: string[]; "allowed-methods"?: string[] };
  sections: (Pick<Section, "id" | "title" | "points" | "tier" | "handout"> & {
    file?: string;
    covers?: string[];
  })[];
}

/** The assignment that `assignment.yaml` describes, still without cases. */
export function readManifest(
  document: YamlNode,
  provided: Assignment["provided"],
  report: Report,
): Omit<Assignment, "fingerprint"> | undefined {
  const data = plainData(document, report) as ManifestData;
  if (!checkSchema("assignment", document, data, report)) return undefined;
  checkNames(data, provided, (path, message, fix) => report({ at: locate(document, path).at, message, fix }));

  const { id, title, files, imports = {}, whitespace = "exact", tiers = [] } = data;
  const policy = data.policy && {
    rules: data.policy.rules,
    allowedFunctions: data.policy["allowed-functions"] ?? [],
    allowedMethods: data.policy["allowed-methods"] ?? [],
  };
  const sections = data.sections.map((section) => ({
    file: files[0],
    covers: [],
    ...section,
    cases: [],
    withheld: 0,
  }));
  return { id, title, files, imports, provided, whitespace, limits: limitsOf(data), tiers, policy, sections };
}

function limitsOf({ limits = {} }: ManifestData): Limits {
  const camelCase = (key: string): string =>
    key.replace(/-(\w)/, (_, letter: string) => letter.toUpperCase());
  const given = Object.entries(limits).map(([key, limit]) => [camelCase(key), limit]);
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
}

/** Checks that each name refers to something, which a schema cannot. */
function checkNames(
  { files, imports = {}, tiers = [], sections }: ManifestData,
  provided: Assignment["provided"],
  refuse: (path: (string | number)[], message: string, fix: string) => void,
): void {
  for (const [index, { id, file, tier }] of sections.entries()) {
    if (sections.findIndex((other) => other.id === id) < index) {
      refuse(["sections", index, "id"], `Two sections have the id "${id}".`, "Give each its own.");
    }
    if (file !== undefined && !files.includes(file)) {
      refuse(["sections", index, "file"], `"${file}" is not in "files".`, suggestName(file, files));
    }
    if (tier !== undefined && !tiers.includes(tier)) {
      const fix = tiers.length > 0 ? suggestName(tier, tiers) : 'Add "tiers": the letters, lowest first.';
      refuse(["sections", index, "tier"], `"${tier}" is not in "tiers".`, fix);
    }
  }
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
