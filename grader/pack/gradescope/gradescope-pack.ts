import { checkerFiles, type Origin, type PackFiles } from "../pack-files.ts";
import { ASSIGNMENT_FILE } from "../packed-work.ts";
import { REQUIREMENTS_FILE } from "../requirements.ts";
import runAutograder from "./run_autograder.sh?raw";
import setup from "./setup.sh?raw";

/** The content of the autograder zip. The cases, hidden ones included, lie apart from the programs, to be closed off. */
export async function gradescopePack({ assignment, requirements }: Origin): Promise<PackFiles> {
  const files: PackFiles = new Map([
    ["setup.sh", setup],
    ["run_autograder", runAutograder],
    [ASSIGNMENT_FILE, JSON.stringify(assignment)],
    ...(await checkerFiles(["gradescope.mjs"], "grader/")),
  ]);
  return requirements ? files.set(REQUIREMENTS_FILE, requirements.text) : files;
}
