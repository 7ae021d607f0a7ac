// The audit's three YAML files: audit.yaml, equivalent.yaml and the samples' samples.yaml.
import type { Assignment, Location } from "../../model/assignment.ts";
import { checkSchema } from "../../suite/check-schema.ts";
import type { Report } from "../../suite/problem.ts";
import { plainData } from "../../suite/yaml/plain-data.ts";
import { readDocuments } from "../../suite/yaml/read-documents.ts";
import { itemsOf, locate, type YamlNode } from "../../suite/yaml/tree.ts";
import type { Files } from "../../support/files.ts";
import { suggestName } from "../../support/wording.ts";
import type { MutantKey } from "./make-mutants.ts";
import type { SampleEdits } from "./sample-edits.ts";
import { EQUIVALENT_SCHEMA, SAMPLES_SCHEMA, SETTINGS_SCHEMA } from "./schemas.ts";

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

/** One entry of `audit/equivalent.yaml`. */
export interface Equivalent extends MutantKey {
  reason: string;
  at: Location;
}

/** What `samples.yaml` says of one faulty sample. */
export interface SampleBug extends SampleEdits {
  section?: string;
  bug?: string;
  blocks?: boolean;
  /** The sections in which it must lose points, and no others. */
  loses?: string[];
}

/** Reads `audit/audit.yaml`, if there is one. */
export function readSettings(files: Files, assignment: Assignment, report: Report): Settings {
  const documents = readChecked<Settings>(files, "audit/audit", SETTINGS_SCHEMA, report);
  for (const { node, data } of documents) {
    for (const [index, id] of (data["shared-sections"] ?? []).entries()) {
      checkSection(id, assignment, locate(node, ["shared-sections", index]).at, report);
    }
  }
  return Object.assign({}, ...documents.map(({ data }) => data));
}

/** Reads `audit/equivalent.yaml`, if there is one. */
export function readEquivalents(files: Files, report: Report): Equivalent[] {
  return readChecked<Equivalent[]>(files, "audit/equivalent", EQUIVALENT_SCHEMA, report).flatMap(
    ({ node, data }) => data.map((entry, index) => ({ ...entry, at: (itemsOf(node)[index] ?? node).at })),
  );
}

/** Reads `samples.yaml` from the files at the top of the samples' folder. */
export function readSampleBugs(files: Files, assignment: Assignment, report: Report): Map<string, SampleBug> {
  const documents = readChecked<Record<string, SampleBug>>(files, "samples", SAMPLES_SCHEMA, report);
  for (const { node, data } of documents) {
    for (const [name, { section, loses = [] }] of Object.entries(data)) {
      for (const [index, id] of loses.entries())
        checkSection(id, assignment, locate(node, [name, "loses", index]).at, report);
      if (section !== undefined)
        checkSection(section, assignment, locate(node, [name, "section"]).at, report);
    }
  }
  return new Map(documents.flatMap(({ data }) => Object.entries(data)));
}

function readChecked<Data>(
  files: Files,
  stem: string,
  schema: object,
  report: Report,
): { node: YamlNode; data: Data }[] {
  return [`${stem}.yaml`, `${stem}.yml`]
    .flatMap((file) => {
      const bytes = files.get(file);
      return (bytes && readDocuments(file, bytes, report)) ?? [];
    })
    .map((node) => ({ node, data: plainData(node, report) as Data }))
    .filter(({ node, data }) => checkSchema(schema, node, data, report));
}

function checkSection(id: string, { sections }: Assignment, at: Location, report: Report): void {
  const ids = sections.map((section) => section.id);
  if (!ids.includes(id)) report({ at, message: `Unknown section "${id}".`, fix: suggestName(id, ids) });
}
