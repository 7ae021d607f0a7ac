// The bundled samples by name, such as "board-ship/rotate-wrong-way", whether they are folders or edits.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "yaml";
import { type SampleEdits, sampleFiles } from "../grader/authoring/audit/sample-edits.ts";
import type { Files } from "../grader/support/files.ts";

const here = import.meta.dirname;
const lists = new Map<string, Map<string, SampleEdits>>();

function listOf(group: string): Map<string, SampleEdits> {
  const file = join(here, group, "samples.yaml");
  const list =
    lists.get(group) ??
    new Map<string, SampleEdits>(existsSync(file) ? Object.entries(parse(readFileSync(file, "utf8"))) : []);
  lists.set(group, list);
  return list;
}

/** The samples of one group, such as "board-ship" or "hostile", in order and without the group's name. */
export function sampleNames(group: string): string[] {
  const folders = readdirSync(join(here, group), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "assignment")
    .map(({ name }) => name);
  return [...new Set([...folders, ...listOf(group).keys()])].sort();
}

/** A sample's files. */
export function readSample(sample: string): Promise<Files> {
  return sampleFiles(join(here, dirname(sample)), listOf(dirname(sample)), basename(sample));
}

/** Writes a sample's files into a folder, and gives that folder. */
export async function writeSample(sample: string, folder: string): Promise<string> {
  for (const [path, bytes] of await readSample(sample)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}
