import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isIgnoredName } from "../../intake/ignored.ts";
import type { Identity } from "../../model/identity.ts";
import { UsageError } from "../../support/errors.ts";
import type { StoredGrade, StudentRecord } from "../records/record.ts";
import { finalGrade } from "../records/summary.ts";
import { readIn, readJson, writeError } from "./disk.ts";

/** The file that marks an output folder as ours. */
export const MANIFEST = "shipshape-results.json";

/** Where an earlier release kept `written`, as lines of an id and a path. */
export const OLD_HASHES = ".written";

/** The folder of the store. */
export const STORE = ".store";

/** The version of the output folder's layout. A release that changes it must still open the older ones. */
const FOLDER_FORMAT = 1;

/** What an output folder remembers of the last run that finished. */
export interface FolderManifest {
  format: number;
  assignment: string;
  /** Counts the sets of grades that the folder has held. 0 until a run has finished. */
  edition: number;
  grades: StoredGrade[];
  /** Those who had work in an earlier run, and have none now. */
  gone?: Identity[];
  /** The id of each file as we last wrote it, by which an edit shows. */
  written: Record<string, string>;
}

const newManifest = (): FolderManifest => ({
  format: FOLDER_FORMAT,
  assignment: "",
  edition: 0,
  grades: [],
  written: {},
});

/** A folder's manifest, unless it has none that can be read. */
function readFolderManifest(folder: string): FolderManifest | undefined {
  try {
    const manifest: FolderManifest = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
    if (manifest.format > FOLDER_FORMAT) return manifest;
    const isWhole =
      Number.isInteger(manifest.edition) &&
      typeof manifest.assignment === "string" &&
      [...manifest.grades, ...(manifest.gone ?? [])].every(
        ({ id, name }) => typeof id === "string" && typeof name === "string",
      );
    return manifest.format === FOLDER_FORMAT && isWhole ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `shipshape grade` wrote this folder. */
export const isOutputFolder = (folder: string): boolean => readFolderManifest(folder) !== undefined;

/** The error for a folder that `grade` must leave alone. */
export const refusal = (root: string, problem: string): UsageError =>
  new UsageError(`${root} ${problem}. Give --out a new or empty folder.`);

/** What a folder holds of earlier runs: nothing if it is new or empty. Any other that is not ours is refused. */
export function earlierManifest(root: string): { manifest: FolderManifest; isRebuilt?: true } {
  if (!existsSync(root)) return { manifest: newManifest() };
  if (!statSync(root).isDirectory()) throw refusal(root, "is a file");
  try {
    accessSync(root, constants.R_OK | constants.X_OK);
  } catch (error) {
    throw writeError(root, error);
  }
  const manifest = readFolderManifest(root);
  if (manifest && manifest.format > FOLDER_FORMAT)
    throw refusal(root, "was written by a newer version of Shipshape");
  if (manifest) return { manifest: manifest.written ? manifest : migrated(root, manifest) };
  const names = readdirSync(root);
  if ([MANIFEST, OLD_HASHES, STORE].some((name) => names.includes(name)))
    return { manifest: rebuilt(root), isRebuilt: true };
  if (names.every(isIgnoredName)) return { manifest: newManifest() };
  throw refusal(root, "holds files that shipshape grade did not write");
}

function migrated(
  root: string,
  { finished, ...manifest }: FolderManifest & { finished?: unknown },
): FolderManifest {
  const lines = (readIn(root, OLD_HASHES)?.toString() ?? "").matchAll(/^(\w+) (.+)$/gm);
  return { ...manifest, written: Object.fromEntries([...lines].map(([, id, path]) => [path, id])) };
}

/** A manifest from the results and the history, which say all that it did. */
function rebuilt(root: string): FolderManifest {
  const namesIn = (folder: string): string[] =>
    existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [];
  const manifest = { ...newManifest(), gone: [] as Identity[] };
  for (const file of namesIn("results").filter((name) => name.endsWith(".json"))) {
    const record = readJson<StudentRecord>(root, `results/${file}`);
    const { id, name } = record?.student ?? {};
    if (typeof record?.assignment !== "string" || typeof id !== "string" || typeof name !== "string")
      continue;
    manifest.assignment ||= record.assignment;
    manifest.edition ||= 1 + Math.max(0, ...namesIn("history").map(Number).filter(Number.isInteger));
    manifest.grades.push({ id, name, ...finalGrade(record) });
    if (Array.isArray(record.flags) && record.flags.some((flag) => flag?.kind === "gone"))
      manifest.gone.push({ id, name });
  }
  return manifest;
}
