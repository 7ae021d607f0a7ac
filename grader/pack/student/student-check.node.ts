// What `check.mjs` runs.
import { Command } from "commander";
import { configureCheck } from "../../cli/check-command.ts";
import { runProgram } from "../../cli/run-program.ts";
import { builtFile } from "../../support/paths.ts";
import { version } from "../../support/version.ts";
import { ASSIGNMENT_FILE, packedWork, readPackedAssignment } from "../packed-work.ts";

const program = new Command("node check.mjs")
  .description("Check your homework, and explain what fails.")
  .version(version)
  .exitOverride();

configureCheck(program, async (path) =>
  packedWork(await readPackedAssignment(builtFile(ASSIGNMENT_FILE)), path),
);

await runProgram(program);
