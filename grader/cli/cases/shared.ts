// What the `cases` subcommands have in common.
import { type Command, Option } from "commander";
import type { Folder } from "../../authoring/folder.ts";
import type { NewFile } from "../../authoring/new-cases.ts";
import { judges } from "../../battleship/judges/registry.ts";
import type { RunnerOptions } from "../../runners/open-runner.ts";
import { UsageError } from "../../support/errors.ts";
import { counted, printable } from "../../support/wording.ts";
import { assignmentOption } from "../options.ts";

/** The flags that most subcommands take. */
export interface CommonFlags extends RunnerOptions {
  assignment?: string;
}

/** Gives a command `[ID|DIR]` and `--assignment`, which mean the same. */
export const onAssignment = (command: Command): Command =>
  command
    .argument("[id|dir]", "the assignment, also given by --assignment (default: the current folder)")
    .addOption(assignmentOption());

/** `--out FILE`, for the commands that write one case file. */
export const outOption = (): Option =>
  new Option(
    "--out <file>",
    "the new case file, or - to print it (default: a new name in the assignment's folder)",
  );

/** Reads the assignment's folder, however the command named it. */
export async function chosenFolder(
  argument: string | undefined,
  { assignment }: CommonFlags,
): Promise<Folder> {
  if (argument !== undefined && assignment !== undefined && argument !== assignment) {
    throw new UsageError(`Name one assignment, not both "${argument}" and "${assignment}".`);
  }
  const { readFolder } = await import("../../authoring/folder.ts");
  return readFolder(argument ?? assignment, judges);
}

/** Prints text that may quote a case file or a student's code. */
export function say(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${printable(text)}\n`);
}

/** Writes a new case file and says where, or prints it if `out` is `-`. Gives its text. */
export async function save(folder: Folder, file: NewFile, out: string | undefined): Promise<string> {
  const { shownPath } = await import("../../authoring/folder.ts");
  const { saveNewFile } = await import("../../authoring/new-cases.ts");
  const { path, text } = await saveNewFile(folder, file, out);
  const cases = counted(file.cases.length, "case");
  say(
    path ? `Wrote ${shownPath(path)}: ${cases} in the section ${file.section.id}.` : text.replace(/\n$/, ""),
  );
  return text;
}
