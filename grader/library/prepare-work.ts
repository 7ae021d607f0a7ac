import { basename, resolve } from "node:path";
import { detectAssignment } from "../intake/detect-assignment.ts";
import { locateSubmission } from "../intake/locate.ts";
import { readPath } from "../intake/read-path.ts";
import type { Submission } from "../intake/submission.ts";
import type { Upload } from "../intake/upload.ts";
import type { Assignment } from "../suite/assignment.ts";
import { publicPart } from "../suite/public-part.ts";
import { UsageError } from "../support/errors.ts";
import { loadAssignment, loadBundledOutlines } from "./assignments.ts";

/** A submission, and the assignment to grade it by. */
export interface Work {
  assignment: Assignment;
  submission: Submission;
}

/** Reads the submission at a path. Where no assignment is named, its files tell which one it is for. */
export async function prepareWork(
  path: string,
  options: { assignment?: string; public?: boolean },
): Promise<Work> {
  const upload = await readPath(path);
  const whole = await loadAssignment(options.assignment ?? (await detectedId(path, upload)));
  const assignment = options.public ? publicPart(whole) : whole;
  const name = basename(resolve(path));
  const other = options.assignment === undefined ? undefined : await otherAssignmentOf(upload, assignment);
  if (!other) return { assignment, submission: locateSubmission(assignment, name, upload) };

  const advice = `These files look like work for ${other.id}. Check them with --assignment ${other.id}.`;
  const missing = Object.fromEntries(assignment.files.map((file) => [file, advice]));
  const submission: Submission = {
    name,
    language: "python",
    files: new Map(),
    modules: {},
    missing,
    guesses: [],
  };
  return { assignment, submission };
}

async function detectedId(path: string, upload: Upload): Promise<string> {
  const outlines = await loadBundledOutlines();
  const detected = detectAssignment(outlines, upload);
  if (detected) return detected.id;
  const choices = outlines.map(({ id, files }) => `  --assignment ${id}  needs ${files.join(", ")}`);
  throw new UsageError(
    `Cannot tell which assignment the files in ${resolve(path)} are for. Check the path, or name one:\n${choices.join("\n")}`,
  );
}

/** The bundled assignment that the files are for, if they fit it better than the one that was named. */
async function otherAssignmentOf(upload: Upload, named: Assignment): Promise<Assignment | undefined> {
  const isUnrelated = ({ files }: Assignment): boolean => files.every((file) => !named.files.includes(file));
  const others = (await loadBundledOutlines()).filter(isUnrelated);
  const best = detectAssignment([named, ...others], upload);
  const hasOwnWork = !upload.chosen && detectAssignment([named], upload) !== undefined;
  return best === named || hasOwnWork ? undefined : best;
}
