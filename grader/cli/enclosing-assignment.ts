import { dirname } from "node:path";
import type { Command } from "commander";
import { holdsAssignment } from "../library/assignments.ts";
import { printable } from "../support/wording.ts";

function enclosingAssignment(folder: string): string | undefined {
  if (holdsAssignment(folder)) return folder;
  return dirname(folder) === folder ? undefined : enclosingAssignment(dirname(folder));
}

/** Inside an assignment's folder, gives that one to a command that takes an assignment and was given none. */
export async function useEnclosingAssignment(_program: Command, command: Command): Promise<void> {
  const { assignment, out, forget } = command.opts();
  const place = command.registeredArguments.findIndex((argument) => argument.name() === "id|dir");
  const takesOne = command.options.some(({ long }) => long === "--assignment");
  const folder =
    takesOne && (assignment ?? command.args[place]) === undefined && enclosingAssignment(process.cwd());
  if (!folder) return;
  if (command.name() === "grade" && !forget) {
    const { remembersOtherThan } = await import("../batch/store/settings.ts");
    if (await remembersOtherThan(out, folder)) return;
  }
  command.setOptionValue("assignment", folder);
  process.stderr.write(`${printable(`Using the assignment in ${folder}`)}\n`);
}
