// A suite that work with nothing in it passes tests nothing.
import type { SyntaxNode } from "@lezer/common";
import { gradeSubmission } from "../engine/grade-submission.ts";
import { locateSubmission } from "../intake/locate.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Runner } from "../runners/protocol.ts";
import type { Problem } from "../suite/problem.ts";
import { toBytes } from "../support/files.ts";
import { definitionsIn } from "../syntax/definitions.ts";
import { parsePython } from "../syntax/tree.ts";
import type { Folder } from "./folder.ts";

/** One problem if empty files pass every scored case, or else the model solution with empty functions does. */
export async function emptyWorkProblems(
  assignment: Assignment,
  { files }: Folder,
  runner: Runner,
): Promise<Problem[]> {
  const scored = assignment.sections.flatMap(({ cases }) => cases).filter(({ points }) => points > 0);
  if (!scored[0]) return [];
  const hollow = (file: string): string => {
    const source = new TextDecoder().decode(files.get(`solution/${file}`) ?? files.get(`starter/${file}`));
    return emptyDefinitions(parsePython(source).topNode, source).join("\n");
  };
  const kinds: [string, (file: string) => string][] = [
    ["An empty file", () => ""],
    ["A file of empty functions", hollow],
  ];
  for (const [kind, textOf] of kinds) {
    const work = new Map(assignment.files.map((file) => [file, toBytes(`${textOf(file)}\npass\n`)]));
    const submission = locateSubmission(assignment, "empty", work);
    const { sections } = await gradeSubmission(assignment, submission, runner, { stopAtFirstFailure: true });
    const verdicts = sections.flatMap(({ cases }) => cases).filter(({ points }) => points > 0);
    if (verdicts.some(({ status }) => status !== "passed")) continue;
    const message = `${kind} passes every case, and so would get full marks.`;
    const fix =
      'Expect what only working code gives: a value, some output, an exception, or a file under "writes".';
    return [{ at: scored[0].at, message, fix }];
  }
  return [];
}

/** The lines of the functions and classes in a file or class, with `pass` for all that they do. */
function emptyDefinitions(parent: SyntaxNode, source: string): string[] {
  return definitionsIn(parent, source).flatMap(({ name, isClass, node }) =>
    isClass
      ? [`class ${name}:`, ...["pass", ...emptyDefinitions(node, source)].map((line) => `    ${line}`)]
      : `def ${name}(*args, **keywords): pass`,
  );
}
