import { statSync } from "node:fs";
import { join } from "node:path";
import { judges } from "../battleship/judges/registry.ts";
import { compileOrRefuse } from "../engine/compile-steps.ts";
import type { PackedAssignment } from "../intake/packed-assignment.ts";
import {
  assignmentFolder,
  loadAssignment,
  loadBundledManifests,
  readAssignmentFiles,
} from "../library/assignments.ts";
import { withRunner } from "../library/with-runner.ts";
import type { Assignment, Whitespace } from "../model/assignment.ts";
import { whitespaceFor } from "../model/whitespace.ts";
import { mapCases } from "../suite/all-cases.ts";
import { UsageError } from "../support/errors.ts";
import { freshCasesOf } from "../variations/fresh-cases.ts";
import { refuseInsidePack, refuseSecrets } from "./exposure.ts";
import { gitlabPack } from "./gitlab/gitlab-pack.ts";
import { gradescopePack } from "./gradescope/gradescope-pack.ts";
import { courseworkOf } from "./pack-files.ts";
import { requirementsOf } from "./requirements.ts";
import { studentPack } from "./student/student-pack.ts";
import { refuseInstalledPackages, webPack } from "./web-pack.ts";
import { writeFolder } from "./write-folder.ts";
import { writeZip } from "./write-zip.ts";

/** The flags of `shipshape pack`. */
export interface PackOptions {
  assignment: string;
  out: string;
  whitespace?: Whitespace;
  /** The Python whose versions of compiled packages the pack asks for. */
  python?: string;
}

const PACKS = { gradescope: gradescopePack, student: studentPack, gitlab: gitlabPack, web: webPack };

export type PackKind = keyof typeof PACKS;

/** Writes one pack. `kept` are the edited files that were left as they were. */
export async function writePack(
  kind: PackKind,
  options: PackOptions,
): Promise<{ path: string; kept: string[]; casesVersion: string }> {
  // An unset variable in a script must not fill the current folder.
  if (options.out === "") throw new UsageError("--out is empty. For the current folder, write --out .");
  // A pack carries the assignment as JSON, and its program brings the judges.
  const { judges: _code, solved, ...data } = await loadAssignment(options.assignment, judges);
  const folder = await assignmentFolder(options.assignment);
  const sources = await readAssignmentFiles(folder);
  const path = kind === "gradescope" ? zipPath(options.out) : options.out;
  if (kind === "web") refuseInstalledPackages(data);
  if (kind === "gradescope") refuseInsidePack(path);
  else await refuseSecrets(path, { assignment: data, folder, sources });

  const requirements = await requirementsOf(data, options.python);
  // No submission's code runs here.
  const fresh = await withRunner({ python: options.python, mayRunWith: () => true }, async (runner) => {
    await compileOrRefuse(data, runner);
    return freshCasesOf({ ...data, solved }, runner);
  });
  const own = withWhitespace({ ...data, fresh }, options.whitespace);
  // Only the course of a bundled assignment has the others too.
  const bundled = await loadBundledManifests();
  const others = bundled.some(({ id }) => id === own.id) ? bundled.filter(({ id }) => id !== own.id) : [];
  const assignment: PackedAssignment = { ...own, others: others.map((one) => ({ ...one, provided: {} })) };
  const origin = { assignment, folder, sources, requirements };
  const files = await PACKS[kind](origin);
  const editable = kind === "web" ? [] : [...courseworkOf(origin).keys()];
  if (kind === "gradescope") await writeZip(path, files);
  const kept = kind === "gradescope" ? [] : writeFolder(path, files, { kind, editable });
  return { path, kept, casesVersion: assignment.casesVersion };
}

// An upload form wants a name that ends in .zip, so any other new name is taken for a folder.
function zipPath(out: string): string {
  const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? !/\.zip$/i.test(out);
  return isFolder ? join(out, "autograder.zip") : out;
}

/** An assignment that grades by itself as the given one does under `--whitespace`. */
function withWhitespace(assignment: Assignment, flag: Whitespace | undefined): Assignment {
  if (!flag) return assignment;
  const loosened = mapCases(assignment, (one) => ({
    ...one,
    whitespace: whitespaceFor(one.whitespace, flag, flag),
  }));
  return { ...loosened, whitespace: flag };
}
