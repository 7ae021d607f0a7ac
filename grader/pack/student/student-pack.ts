import guide from "../../../docs/students.md?raw";
import type { Assignment } from "../../suite/assignment.ts";
import { publicPart } from "../../suite/public-part.ts";
import { UsageError } from "../../support/errors.ts";
import { type Files, toText } from "../../support/files.ts";
import { checkerFiles } from "../checker-files.ts";
import type { PackFiles } from "../pack-files.ts";
import { ASSIGNMENT_FILE } from "../packed-work.ts";
import launcher from "./check.mjs?raw";
import pytestModule from "./test_checker.py?raw";

/** The folder of a student's pack that holds the machinery. Intake knows to pass over it. */
export const CHECKER_FOLDER = "shipshape-checker/";

/** A pack that is a folder. `editable` are the paths that a student works in. */
export interface FolderPack {
  files: PackFiles;
  editable: string[];
}

/** What a student is given. `sources` is the content of the assignment's folder. */
export async function studentPack(assignment: Assignment, sources: Files): Promise<FolderPack> {
  const coursework = new Map([...filesUnder("starter/", sources), ...filesUnder("provided/", sources)]);
  refuseSolutions(assignment, coursework, filesUnder("solution/", sources));
  const checker: PackFiles = new Map([
    ["check.mjs", launcher],
    ["test_checker.py", pytestModule],
    ["HOW-TO-CHECK.md", guide],
    [CHECKER_FOLDER + ASSIGNMENT_FILE, JSON.stringify(publicPart(assignment))],
    ...(await checkerFiles(["student-check.mjs"], CHECKER_FOLDER)),
  ]);
  const clash = [...coursework.keys()].find((path) => checker.has(path));
  if (clash)
    throw new UsageError(`The pack has a ${clash} of its own. Rename the one in starter/ or provided/.`);
  return { files: new Map([...coursework, ...checker]), editable: [...coursework.keys()] };
}

function filesUnder(folder: string, sources: Files): Files {
  const inside = [...sources].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, content]) => [path.slice(folder.length), content]));
}

// A starter is often begun as a copy of the solution, and a pack once handed out cannot be taken back.
function refuseSolutions(assignment: Assignment, coursework: Files, solution: Files): void {
  const codeOf = (content: Uint8Array): string => toText(content).replaceAll(/\s+/g, "");
  const answers = [...solution].filter(([path]) => assignment.files.includes(path));
  for (const [path, content] of coursework) {
    const [twin] =
      answers.find(([, answer]) => codeOf(answer) !== "" && codeOf(answer) === codeOf(content)) ?? [];
    if (twin) {
      throw new UsageError(
        `Students would get ${path}, which is a copy of solution/${twin}. Take the answers out of it.`,
      );
    }
  }
}
