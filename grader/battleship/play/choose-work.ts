import { existsSync } from "node:fs";
import { join } from "node:path";
import { detectAssignment } from "../../intake/detect-assignment.ts";
import { ownEntries } from "../../intake/read-folder.ts";
import { NO_CONTENT } from "../../intake/upload.ts";
import { loadAssignment, loadBundledManifests } from "../../library/assignments.ts";
import { prepareWork } from "../../library/prepare-work.ts";
import { packageRoot } from "../../support/paths.ts";
import { judges } from "../judges/registry.ts";

/** The work at a path or in the current folder, or else the reference. `read` gives the files as they are now. */
export async function chooseWork(given: string | undefined, named: string | undefined) {
  const isReference = given === undefined && !(await holdsWork(named));
  const path = isReference ? join(packageRoot, "reference") : (given ?? ".");
  const id = named ?? (isReference ? "computer-opponent" : undefined);
  const { assignment, submission } = await prepareWork(path, { judges, assignment: id });
  const read = async () => (await prepareWork(path, { judges, assignment: id ?? assignment.id })).submission;
  return { assignment, name: submission.name, isReference, read };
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
