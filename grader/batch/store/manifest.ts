import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StoredGrade } from "../records/record.ts";

/** The file that marks an output folder as ours. */
export const MANIFEST = "shipshape-results.json";

/** The version of the output folder's layout. A release that changes it must still open the older ones. */
export const FOLDER_FORMAT = 1;

/** What an output folder remembers of the last run that finished. */
export interface FolderManifest {
  format: number;
  assignment: string;
  /** Counts the sets of grades that the folder has held. 0 until a run has finished. */
  edition: number;
  grades: StoredGrade[];
}

/** A folder's manifest, unless it has none that can be read. */
export function readFolderManifest(folder: string): FolderManifest | undefined {
  try {
    const manifest: FolderManifest = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8"));
    const isWhole =
      Number.isInteger(manifest.edition) && manifest.grades?.every(({ id }) => typeof id === "string");
    return manifest.format > FOLDER_FORMAT || (manifest.format === FOLDER_FORMAT && isWhole)
      ? manifest
      : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `shipshape grade` wrote this folder. */
export const isOutputFolder = (folder: string): boolean => readFolderManifest(folder) !== undefined;
