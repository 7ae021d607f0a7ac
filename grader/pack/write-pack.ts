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
import { UsageError } from "../support/errors.ts";
import { freshCasesOf } from "../variations/fresh-cases.ts";
import { courseworkOf } from "./coursework.ts";
import { type Origin, refuseInsidePack, refuseSecretsIn, refuseSharedSecrets } from "./exposure.ts";
import { gitlabPack } from "./gitlab/gitlab-pack.ts";
import { gradescopePack } from "./gradescope/gradescope-pack.ts";
import type { PackKind } from "./kinds.ts";
import { type Requirements, requirementsOf } from "./requirements.ts";
import { studentPack } from "./student/student-pack.ts";
import { packWeb, refuseInstalledPackages } from "./web-pack.ts";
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

/** What packing did. */
export interface Packed {
  path: string;
  /** Edited files that were left as they were. */
  kept: string[];
  casesVersion: string;
}

/** Writes one pack. */
export async function writePack(kind: PackKind, options: PackOptions): Promise<Packed> {
  // An unset variable in a script must not fill the current folder.
  if (options.out === "") throw new UsageError("--out is empty. For the current folder, write --out .");
  // A pack carries the assignment as JSON, and its program brings the judges.
  const { judges: _code, solved, ...data } = await loadAssignment(options.assignment, judges);
  if (kind === "web") refuseInstalledPackages(data);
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
  const source = await assignmentFolder(options.assignment);
  const origin = { assignment, folder: source, sources: await readAssignmentFiles(source) };

  const path = kind === "gradescope" ? zipPath(options.out) : options.out;
  if (kind === "gradescope") refuseInsidePack(path);
  else {
    refuseSharedSecrets(origin);
    await refuseSecretsIn(path, origin);
  }
  return { path, kept: await write(kind, path, origin, requirements), casesVersion: assignment.casesVersion };
}

async function write(
  kind: PackKind,
  path: string,
  { assignment, sources }: Origin,
  requirements?: Requirements,
): Promise<string[]> {
  if (kind === "gradescope") await writeZip(path, await gradescopePack(assignment, requirements));
  else if (kind === "web") await packWeb(assignment, path, courseworkOf(assignment, sources));
  else {
    const pack = kind === "gitlab" ? gitlabPack : studentPack;
    const { files, editable } = await pack(assignment, courseworkOf(assignment, sources), requirements);
    return writeFolder(path, files, { kind, editable });
  }
  return [];
}

// An upload form wants a name that ends in .zip, so any other new name is taken for a folder.
function zipPath(out: string): string {
  const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? !/\.zip$/i.test(out);
  return isFolder ? join(out, "autograder.zip") : out;
}

/** An assignment that grades by itself as the given one does under `--whitespace`. */
function withWhitespace(assignment: Assignment, flag: Whitespace | undefined): Assignment {
  if (!flag) return assignment;
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: section.cases.map((one) => ({ ...one, whitespace: whitespaceFor(one.whitespace, flag, flag) })),
  }));
  return { ...assignment, whitespace: flag, sections };
}
