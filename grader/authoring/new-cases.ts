// Case files that a command writes.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Assignment, Section } from "../model/assignment.ts";
import { isCaseFile } from "../suite/folder-layout.ts";
import { parseAssignment } from "../suite/parse-assignment.ts";
import { formatProblems, type Problem } from "../suite/problem.ts";
import { UsageError } from "../support/errors.ts";
import { type Files, toBytes } from "../support/files.ts";
import { packageRoot } from "../support/paths.ts";
import { suggestName } from "../support/wording.ts";
import type { Folder } from "./folder.ts";
import { SCHEMAS, schemaLine } from "./schema-line.ts";
import { writeNewFiles } from "./write-files.ts";
import { caseFileYaml, type NewCase } from "./yaml/case-yaml.ts";

/** A case file that is yet to be written. */
export interface NewFile {
  /** Its name in the assignment's folder, unless that is taken or `--out` gives another. */
  stem: string;
  /** Where it came from. */
  comment: string;
  section: Section;
  cases: NewCase[];
}

/** The section with this id. */
export function sectionNamed({ sections, id: assignment }: Assignment, id: string): Section {
  const [section, ids] = [sections.find((one) => one.id === id), sections.map((one) => one.id)];
  if (section) return section;
  throw new UsageError(`${assignment} has no section "${id}". ${suggestName(id, ids)}`);
}

/** The first of `name`, `name 2`, `name 3`… that is free. */
function freeName(name: string, joiner: string, isTaken: (candidate: string) => boolean): string {
  for (let count = 1; ; count += 1) {
    const candidate = count === 1 ? name : `${name}${joiner}${count}`;
    if (!isTaken(candidate)) return candidate;
  }
}

/** A name that no case of the section has yet. */
export const freeCaseName = (
  { cases }: Section,
  name: string,
  alsoTaken?: { has(name: string): boolean },
): string =>
  freeName(
    name,
    ", no. ",
    (candidate) => alsoTaken?.has(candidate) || cases.some((one) => one.name === candidate),
  );

/** The first lines of a new file that will stand at `path`: its schema, and where it came from. */
export function fileHeader(folder: Folder, path: string, comment: string): string {
  const own = join(folder.path, SCHEMAS);
  const schemas = existsSync(own) ? own : join(packageRoot, "schemas");
  return `${schemaLine(path, schemas, "case-file")}\n# ${comment.replaceAll(/[\s\p{C}]+/gu, " ")}`;
}

/** The text of a new file that will stand at `path`. Names that its section already has get a number. */
export function newFileText(folder: Folder, path: string, { comment, section, cases }: NewFile): string {
  const names = new Set<string>();
  const named = cases.map((one) => {
    const name = freeCaseName(section, one.name, names);
    names.add(name);
    return { ...one, name };
  });
  return `${fileHeader(folder, path, comment)}\n${caseFileYaml(section.id, named)}`;
}

/** The assignment with only the cases of some new files, and the problems in those files. */
export function readNewFiles(folder: Folder, added: Files): { assignment?: Assignment; problems: Problem[] } {
  const others = [...folder.files].filter(([path]) => !isCaseFile(path));
  const files = new Map([...others, ...added]);
  const { problems, soundPart, assignment = soundPart } = parseAssignment(files, folder.judges);
  return { assignment, problems: problems.filter(({ at }) => added.has(at.file)) };
}

/** Checks a new file and writes it, in the assignment's folder or at `out`. For `-`, it only gives the text. */
export async function saveNewFile(
  folder: Folder,
  file: NewFile,
  out?: string,
): Promise<{ path?: string; text: string }> {
  const stem = freeName(file.stem, "-", (candidate) => folder.files.has(`${candidate}.yaml`));
  const path = out === undefined || out === "-" ? join(folder.path, `${stem}.yaml`) : resolve(out);
  const text = newFileText(folder, path, file);
  const { problems } = readNewFiles(folder, new Map([[`${stem}.yaml`, toBytes(text)]]));
  if (problems.length > 0)
    throw new UsageError(
      `The new file would not be valid, so it was not written.\n${formatProblems(problems)}`,
    );
  if (out === "-") return { text };
  await writeNewFiles(folder.path, new Map([[path, toBytes(text)]]));
  return { path, text };
}
