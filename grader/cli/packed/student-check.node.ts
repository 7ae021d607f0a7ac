// What `check.mjs` runs.
import { Command } from "commander";
import { ASSIGNMENT_FILE, packedWork, readPackedAssignment } from "../../pack/packed-work.ts";
import { builtFile } from "../../support/paths.ts";
import { version } from "../../support/version.ts";
import { configureCheck } from "../check-command.ts";
import { runProgram } from "../run-program.ts";

const program = new Command("node check.mjs")
  .description("Check your homework, and explain what fails.")
  .version(version)
  .exitOverride();

program.setOptionValue("public", true).setOptionValue("mayRunWith", () => true);
configureCheck(program, async (path) =>
  packedWork(await readPackedAssignment(builtFile(ASSIGNMENT_FILE)), path),
);

await runProgram(program);
