import { Command } from "commander";
import { version } from "../support/version.ts";
import { addCasesCommand } from "./cases.ts";
import { addCheckCommand } from "./check.ts";
import { useEnclosingAssignment } from "./enclosing-assignment.ts";
import { addGradeCommand } from "./grade.ts";
import { addPackCommand } from "./pack.ts";
import { addPlayCommand } from "./play.ts";
import { addReviewCommand } from "./review.ts";
import { runProgram } from "./run-program.ts";

const program = new Command("shipshape")
  .description("Grade Python homework against YAML cases.")
  .version(version)
  .hook("preAction", useEnclosingAssignment)
  .exitOverride();

addCheckCommand(program);
addGradeCommand(program);
addReviewCommand(program);
addCasesCommand(program);
addPackCommand(program);
addPlayCommand(program);

/** Runs the command that the process was given. */
export const runShipshape = (): Promise<void> => runProgram(program);
