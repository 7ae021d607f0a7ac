// The audit's three YAML files: audit.yaml, equivalent.yaml and the samples' samples.yaml.
import type { Assignment, Location } from "../../model/assignment.ts";
import { checkSchema } from "../../suite/check-schema.ts";
import type { Report } from "../../suite/problem.ts";
import { plainData } from "../../suite/yaml/plain-data.ts";
import { readDocuments } from "../../suite/yaml/read-documents.ts";
import { itemsOf, type YamlNode } from "../../suite/yaml/tree.ts";
import type { Files } from "../../support/files.ts";
import type { MutantKey } from "./make-mutants.ts";
import type { SampleEdits } from "./sample-edits.ts";

// Each description is shown as the fix when its key is wrong.
const text = (description: string) => ({ type: "string", pattern: "\\S", description });
const amount = (description: string) => ({ type: "number", minimum: 0, description });
const flag = (description: string) => ({ type: "boolean", description });
const list = (description: string, items: object = text(description)) => ({
  type: "array",
  items,
  description,
});
const byName = (description: string, each: object | false) => ({
  type: "object",
  additionalProperties: each,
  description,
});
const keys = (description: string, properties: object, required: string[] = []) => ({
  ...byName(description, false),
  properties,
  required,
});
const sectionOf = ({ sections }: Assignment) => ({ enum: sections.map(({ id }) => id) });

/** `audit/audit.yaml`. A limit that is left out is not enforced. */
export interface Settings {
  samples?: string;
  "min-mutants"?: number;
  "min-hidden-cases"?: number;
  "max-points-outside"?: number;
  "shared-sections"?: string[];
  "max-cost"?: Record<string, number>;
  "min-cost"?: Record<string, number>;
  "hard-coded"?: string[];
}

/** Reads `audit/audit.yaml`, if there is one. */
export function readSettings(files: Files, assignment: Assignment, report: Report): Settings {
  const cost = amount("A number of points.");
  const schema = keys("Write one limit per line, such as: min-mutants: 150", {
    samples: text("The folder of sample submissions, from audit/."),
    "min-mutants": amount("The fewest mutants that the solution must give."),
    "min-hidden-cases": amount("The fewest hidden cases in each section."),
    "max-points-outside": amount("The most that one bug may cost outside its own section."),
    "shared-sections": list("List the sections that any bug may cost: [full-game]", sectionOf(assignment)),
    "max-cost": byName("Give the most that each named sample may lose: { trailing-space: 3 }", cost),
    "min-cost": byName("Give the least that each named sample must lose: { no-overlap-check: 4 }", cost),
    "hard-coded": list("List the samples that hard-code the public answers."),
  });
  return Object.assign({}, ...readChecked(files, "audit/audit", schema, report).map(({ data }) => data));
}

/** One entry of `audit/equivalent.yaml`. */
export interface Equivalent extends MutantKey {
  at: Location;
}

/** Reads `audit/equivalent.yaml`, if there is one. */
export function readEquivalents(files: Files, report: Report): Equivalent[] {
  const entry = {
    file: text("The file under solution/."),
    in: text("The function or method."),
    from: text("The line as it is, in quotes."),
    to: text("The changed line, in quotes."),
    occurrence: { type: "integer", minimum: 1, description: "Which of several like lines, from 1." },
    reason: text("Say why no fair case can tell this mutant from the solution."),
  };
  const schema = list(
    "Paste the entries that the audit prints, each starting with: - file:",
    keys("Paste the entry that the audit prints.", entry, ["file", "in", "from", "to", "reason"]),
  );
  return readChecked<MutantKey[]>(files, "audit/equivalent", schema, report).flatMap(({ node, data }) =>
    data.map((key, index) => ({ ...key, at: (itemsOf(node)[index] ?? node).at })),
  );
}

/** What `samples.yaml` says of one faulty sample. */
export interface SampleBug extends SampleEdits {
  section?: string;
  bug?: string;
  blocks?: boolean;
  /** The sections in which it must lose points, and no others. */
  loses?: string[];
}

/** Reads `samples.yaml` from the files at the top of the samples' folder. */
export function readSampleBugs(files: Files, assignment: Assignment, report: Report): Map<string, SampleBug> {
  const edit = {
    from: text("The text to replace."),
    to: { type: "string", description: "The text to put in its place." },
    every: flag("true to replace it wherever it stands."),
  };
  const sample = keys("Write: { section: ID, bug: one sentence }", {
    section: sectionOf(assignment),
    bug: text("One sentence on the bug."),
    blocks: flag("true if the method cannot do its basic job."),
    loses: list("List the sections in which it must lose points: [add-ship]", sectionOf(assignment)),
    base: text("The sample that it is made from, or a folder's path."),
    without: list("List the files of the base to leave out."),
    edit: list(
      "List the changes to the base, each as: - { from: OLD TEXT, to: NEW TEXT }",
      keys("Write: { from: OLD TEXT, to: NEW TEXT }", edit, ["from", "to"]),
    ),
  });
  const schema = byName("Give each faulty sample a line: NAME: { section: ID, bug: one sentence }", sample);
  const documents = readChecked<Record<string, SampleBug>>(files, "samples", schema, report);
  return new Map(documents.flatMap(({ data }) => Object.entries(data)));
}

function readChecked<Data>(
  files: Files,
  stem: string,
  schema: object,
  report: Report,
): { node: YamlNode; data: Data }[] {
  return [`${stem}.yaml`, `${stem}.yml`]
    .flatMap((file) => readDocuments(file, files.get(file) ?? new Uint8Array(), report) ?? [])
    .map((node) => ({ node, data: plainData(node, report) as Data }))
    .filter(({ node, data }) => checkSchema(schema, node, data, report));
}
