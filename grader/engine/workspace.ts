import type { Assignment } from "../model/assignment.ts";
import type { Submission } from "../model/submission.ts";
import type { Workspace } from "../runners/protocol.ts";
import { toBytes } from "../support/files.ts";

/** What a runner needs for one submission: its files, with the assignment's provided ones laid over them. */
export function workspaceOf(assignment: Assignment, submission: Submission): Workspace {
  const { language, isEdited } = submission;
  const files = new Map(submission.files);
  for (const [path, text] of Object.entries(assignment.provided)) files.set(path, toBytes(text));
  const { imports, limits, provided } = assignment;
  const askedFor: Record<string, string[]> = {};
  for (const { file, covers } of assignment.sections) {
    const path = submission.modules[file] ?? file;
    askedFor[path] = [...(askedFor[path] ?? []), ...covers.map((name) => name.replace(/\..*/, ""))];
  }
  return { language, files, provided: Object.keys(provided), imports, askedFor, limits, isEdited };
}
