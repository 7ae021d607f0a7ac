import { Command } from "commander";
import { judges } from "../battleship/judges/registry.ts";
import { prepareWork } from "../library/prepare-work.ts";
import { version } from "../support/version.ts";
import { addCasesCommand } from "./cases.ts";
import { configureCheck } from "./check-command.ts";
import { useEnclosingAssignment } from "./enclosing-assignment.ts";
import { addGradeCommand } from "./grade.ts";
import { assignmentOption } from "./options.ts";
import { addPackCommand } from "./pack.ts";
import { addPlayCommand } from "./play.ts";
import { addReviewCommand } from "./review.ts";
import { runProgram } from "./run-program.ts";

const program = new Command("shipshape")
  .description("Grade Python homework against YAML cases.")
  .version(version)
  .hook("preAction", useEnclosingAssignment)
  .exitOverride();

const check = program
  .command("check")
  .description("check one submission, and explain what fails")
  .addOption(assignmentOption())
  .option("--public", "the student's view: leave out the hidden cases");
configureCheck(check, (path, options) => prepareWork(path, { ...options, judges }));
addGradeCommand(program);
addReviewCommand(program);
addCasesCommand(program);
addPackCommand(program);
addPlayCommand(program);

/** Runs the command that the process was given. */
export const runShipshape = (): Promise<void> => runProgram(program);
