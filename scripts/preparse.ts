import { writeFile } from "node:fs/promises";
import { judges } from "../grader/battleship/judges/registry.ts";
import {
  assignmentFolder,
  bundledAssignmentIds,
  readAssignmentFiles,
} from "../grader/library/assignments.ts";
import { preparsedPath } from "../grader/library/preparsed.ts";
import { isGradingFile, isManifestPart } from "../grader/suite/folder-layout.ts";
import { parseAssignment } from "../grader/suite/parse-assignment.ts";

const withoutJudges = (_key: string, value: unknown): unknown => (value === judges ? undefined : value);

/** Writes each bundled assignment into dist/ as parsed JSON, with and without its cases. */
export async function preparseAssignments(): Promise<void> {
  for (const id of bundledAssignmentIds()) {
    for (const wanted of [isGradingFile, isManifestPart]) {
      const files = await readAssignmentFiles(await assignmentFolder(id), wanted);
      await writeFile(preparsedPath(files), JSON.stringify(parseAssignment(files, judges), withoutJudges));
    }
  }
}
