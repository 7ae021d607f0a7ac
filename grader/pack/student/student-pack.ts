import guide from "../../../docs/students.md?raw";
import { gameGuideOf } from "../../battleship/in-packs.ts";
import { publicPart } from "../../model/public-part.ts";
import { UsageError } from "../../support/errors.ts";
import { checkerFiles, courseworkOf, type Origin, type PackFiles } from "../pack-files.ts";
import { ASSIGNMENT_FILE } from "../packed-work.ts";
import type { Requirements } from "../requirements.ts";
import launcher from "./check.mjs?raw";
import pytestModule from "./test_checker.py?raw";

/** The folder of a student's pack that holds the machinery. Intake knows to pass over it. */
export const CHECKER_FOLDER = "shipshape-checker/";

/** What a student is given. */
export async function studentPack(origin: Origin): Promise<PackFiles> {
  const [{ assignment, requirements }, coursework] = [origin, courseworkOf(origin)];
  const checker: PackFiles = new Map([
    ["check.mjs", launcher],
    ["test_checker.py", pytestModule],
    ["HOW-TO-CHECK.md", guide + packagesGuide(requirements) + gameGuideOf(assignment)],
    [CHECKER_FOLDER + ASSIGNMENT_FILE, JSON.stringify(publicPart(assignment))],
    ...(await checkerFiles(["student-check.mjs"], CHECKER_FOLDER)),
  ]);
  const clash = [...coursework.keys()].find((path) => checker.has(path));
  if (clash)
    throw new UsageError(`The pack has a ${clash} of its own. Rename the one in starter/ or provided/.`);
  return new Map([...coursework, ...checker]);
}

function packagesGuide(requirements: Requirements | undefined): string {
  if (!requirements) return "";
  return `
## Install the packages

This assignment runs on your own Python, 3.10 or newer. Install its packages once (on Windows, with \`py\` for \`python3\`):

\`\`\`sh
python3 -m pip install ${requirements.names.join(" ")}
\`\`\`
`;
}
