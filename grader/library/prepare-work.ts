import { basename, resolve } from "node:path";
import { detectAssignment, locateAmong } from "../intake/detect-assignment.ts";
import { readPath } from "../intake/read-path.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Judges } from "../model/judge.ts";
import { publicPart } from "../model/public-part.ts";
import { UsageError } from "../support/errors.ts";
import { loadAssignment, loadBundledManifests } from "./assignments.ts";
import type { Work } from "./grade-work.ts";

/** Reads the submission at a path. Where no assignment is named, its files tell which one it is for. */
export async function prepareWork(
  path: string,
  options: { assignment?: string; public?: boolean; judges?: Judges },
): Promise<Work> {
  const upload = await readPath(path);
  const known = await loadBundledManifests();
  const id = options.assignment ?? detectAssignment(known, upload)?.id;
  if (id === undefined) {
    const advice = `Check the path, or name one:${assignmentChoices(known)}`;
    throw new UsageError(`Cannot tell which assignment the files in ${resolve(path)} are for. ${advice}`);
  }
  const whole = await loadAssignment(id, options.judges);
  const assignment = options.public ? publicPart(whole) : whole;
  const advise = ({ id }: Assignment): string =>
    `These files look like work for ${id}. Check them with --assignment ${id}.`;
  return { assignment, submission: locateAmong(assignment, known, basename(resolve(path)), upload, advise) };
}

/** A line for each assignment that someone could name. */
export const assignmentChoices = (manifests: readonly Assignment[]): string =>
  manifests
    .map(
      ({ id, files }) =>
        `\n  --assignment ${id}  ${files.length > 0 ? `needs ${files.join(", ")}` : "is marked by hand"}`,
    )
    .join("");
