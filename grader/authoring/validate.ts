import type { SyntaxNode } from "@lezer/common";
import { compileSteps } from "../engine/compile-steps.ts";
import { gradeSubmission } from "../engine/grade-submission.ts";
import { locateSubmission } from "../intake/locate.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Runner } from "../runners/protocol.ts";
import { allCases } from "../suite/all-cases.ts";
import { parseAssignment } from "../suite/parse-assignment.ts";
import { type Problem, reporterTo } from "../suite/problem.ts";
import { type Files, toBytes } from "../support/files.ts";
import { definitionsIn } from "../syntax/definitions.ts";
import { parsePython } from "../syntax/tree.ts";
import { readEquivalents, readSettings } from "./audit/settings.ts";
import { type Folder, hasSolution, modelSolution } from "./folder.ts";
import { solutionProblems } from "./model-problems.ts";

/** All that is wrong with a folder, and as much of its assignment as could be read. Sound cases are run on the model solution. */
export async function validate(
  folder: Folder,
  runner: Runner,
): Promise<{ assignment?: Assignment; problems: Problem[] }> {
  const { problems, soundPart, assignment = soundPart } = parseAssignment(folder.files, folder.judges);
  if (!assignment) return { problems };
  readSettings(folder.files, assignment, reporterTo(problems));
  readEquivalents(folder.files, reporterTo(problems));
  const uncompiled = await compileSteps(assignment, runner);
  problems.push(...uncompiled);
  if (hasSolution(folder) && uncompiled.length === 0)
    problems.push(...(await solutionProblems(assignment, modelSolution(assignment, folder), runner)));
  if (problems.length === 0) problems.push(...(await emptyWorkProblems(assignment, folder.files, runner)));
  return { assignment, problems };
}

/** A suite tests nothing if empty files pass every scored case, or the model solution with empty functions does. */
async function emptyWorkProblems(assignment: Assignment, files: Files, runner: Runner): Promise<Problem[]> {
  const scored = allCases(assignment).find(({ points }) => points > 0);
  if (!scored) return [];
  const hollow = (file: string): string => {
    const source = new TextDecoder().decode(files.get(`solution/${file}`) ?? files.get(`starter/${file}`));
    return emptyDefinitions(parsePython(source).topNode, source).join("\n");
  };
  for (const [kind, textOf] of Object.entries({
    "An empty file": () => "",
    "A file of empty functions": hollow,
  })) {
    const work = new Map(assignment.files.map((file) => [file, toBytes(`${textOf(file)}\npass\n`)]));
    const submission = locateSubmission(assignment, "empty", work);
    const { sections } = await gradeSubmission(assignment, submission, runner, { stopAtFirstFailure: true });
    if (sections.some(({ cases }) => cases.some(({ points, status }) => points > 0 && status !== "passed")))
      continue;
    const fix =
      'Expect what only working code gives: a value, some output, an exception, or a file under "writes".';
    return [{ at: scored.at, message: `${kind} passes every case, and so would get full marks.`, fix }];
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
