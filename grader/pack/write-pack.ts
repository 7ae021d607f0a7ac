import { statSync } from "node:fs";
import { join } from "node:path";
import { assignmentFolder, loadAssignment, readAssignmentFiles } from "../library/assignments.ts";
import type { Whitespace } from "../suite/assignment.ts";
import { UsageError } from "../support/errors.ts";
import { courseworkOf } from "./coursework.ts";
import { gitlabPack } from "./gitlab/gitlab-pack.ts";
import { gradescopePack } from "./gradescope/gradescope-pack.ts";
import type { PackKind } from "./kinds.ts";
import { studentPack } from "./student/student-pack.ts";

import { packWeb } from "./web.ts";
import { withWhitespace } from "./with-whitespace.ts";
import { writeFolder } from "./write-folder.ts";
import { writeZip } from "./write-zip.ts";

/** The flags of `shipshape pack`. */
export interface PackOptions {
  assignment: string;
  out: string;
  whitespace?: Whitespace;
}

/** Writes one pack. Gives its path, and the edited files that it left as they were. */
export async function writePack(
  kind: PackKind,
  options: PackOptions,
): Promise<{ path: string; kept: string[] }> {
  const { out } = options;
  // An unset variable in a script must not fill the current folder.
  if (out === "") throw new UsageError("--out is empty. For the current folder, write --out .");
  const assignment = withWhitespace(await loadAssignment(options.assignment), options.whitespace);

  if (kind === "gradescope") {
    const isFolder = /[/\\]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory();
    const path = isFolder ? join(out, "autograder.zip") : out;
    writeZip(path, await gradescopePack(assignment));
    return { path, kept: [] };
  }
  const sources = await readAssignmentFiles(await assignmentFolder(options.assignment));
  const coursework = courseworkOf(assignment, sources);

  if (kind === "web") {
    await packWeb(assignment, out, coursework);
    return { path: out, kept: [] };
  }
  const { files, editable } = await (kind === "gitlab" ? gitlabPack : studentPack)(assignment, coursework);
  return { path: out, kept: writeFolder(out, files, { kind, editable }) };
}
