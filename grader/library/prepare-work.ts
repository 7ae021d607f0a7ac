import { basename, resolve } from "node:path";
import { detectAssignment, otherAssignmentOf } from "../intake/detect-assignment.ts";
import { emptySubmission, locateSubmission } from "../intake/locate.ts";
import { readPath } from "../intake/read-path.ts";
import type { Upload } from "../intake/upload.ts";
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
  const whole = await loadAssignment(options.assignment ?? (await detectedId(path, upload)), options.judges);
  const assignment = options.public ? publicPart(whole) : whole;
  const name = basename(resolve(path));
  const other =
    options.assignment === undefined
      ? undefined
      : otherAssignmentOf(upload, assignment, await loadBundledManifests());
  if (!other) return { assignment, submission: locateSubmission(assignment, name, upload) };

  const advice = `These files look like work for ${other.id}. Check them with --assignment ${other.id}.`;
  return { assignment, submission: emptySubmission(assignment, name, advice) };
}

/** A line for each assignment that someone could name. */
export const assignmentChoices = (manifests: readonly Assignment[]): string =>
  manifests
    .map(
      ({ id, files }) =>
        `\n  --assignment ${id}  ${files.length > 0 ? `needs ${files.join(", ")}` : "is marked by hand"}`,
    )
    .join("");

async function detectedId(path: string, upload: Upload): Promise<string> {
  const manifests = await loadBundledManifests();
  const detected = detectAssignment(manifests, upload);
  if (detected) return detected.id;
  throw new UsageError(
    `Cannot tell which assignment the files in ${resolve(path)} are for. Check the path, or name one:${assignmentChoices(manifests)}`,
  );
}
