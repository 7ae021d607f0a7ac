import type { Command } from "commander";
import { judges } from "../battleship/judges/registry.ts";
import { prepareWork } from "../library/prepare-work.ts";
import { configureCheck } from "./check-command.ts";
import { assignmentOption } from "./options.ts";

/** Adds `shipshape check`. */
export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("check one submission, and explain what fails")
    .addOption(assignmentOption())
    .option("--public", "the student's view: leave out the hidden cases");
  configureCheck(command, (path, options) => prepareWork(path, { ...options, judges }));
}
