import { existsSync } from "node:fs";
import { join } from "node:path";
import { detectAssignment } from "../../intake/detect-assignment.ts";
import { locateSubmission } from "../../intake/locate.ts";
import { ownEntries } from "../../intake/read-folder.ts";
import { readPath } from "../../intake/read-path.ts";
import { NO_CONTENT } from "../../intake/upload.ts";
import { loadAssignment, loadBundledManifests } from "../../library/assignments.ts";
import { prepareWork } from "../../library/prepare-work.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Submission } from "../../model/submission.ts";
import { packageRoot } from "../../support/paths.ts";
import { judges } from "../judges/registry.ts";

/** The code to play on. */
export interface PlayedWork {
  assignment: Assignment;
  name: string;
  isReference: boolean;
  /** The files as they are now. */
  read(): Promise<Submission>;
}

/** The work at a path or in the current folder, or the reference if there is no path and no work here. */
export async function chooseWork(given: string | undefined, named: string | undefined): Promise<PlayedWork> {
  const isReference = given === undefined && !(await holdsWork(named));
  const path = isReference ? join(packageRoot, "reference") : (given ?? ".");
  const { assignment, submission } = await prepareWork(path, {
    judges,
    assignment: named ?? (isReference ? "computer-opponent" : undefined),
  });
  const { name } = submission;
  const hasFiles = Object.keys(submission.modules).length > 0;
  const read = async (): Promise<Submission> =>
    hasFiles
      ? locateSubmission(assignment, name, await readPath(path))
      : (await prepareWork(path, { assignment: named, judges })).submission;
  return { assignment, name, isReference, read };
}

/** It looks no deeper than src/, so that a folder of samples or of a class is not taken for one submission. */
async function holdsWork(named: string | undefined): Promise<boolean> {
  const paths = ["", "src/"]
    .filter((folder) => existsSync(`./${folder}`))
    .flatMap((folder) => ownEntries(`./${folder}`).map(({ name }) => folder + name));
  const upload = new Map(paths.map((path) => [path, NO_CONTENT]));
  const assignments = [
    ...(await loadBundledManifests()),
    ...(named ? [await loadAssignment(named, judges)] : []),
  ];
  return assignments.some((assignment) => detectAssignment([assignment], upload));
}
