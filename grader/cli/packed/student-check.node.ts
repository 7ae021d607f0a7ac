// What `check.mjs` runs.
import { Command } from "commander";
import { packedWork } from "../../pack/packed-work.ts";
import { version } from "../../support/version.ts";
import { configureCheck } from "../check-command.ts";
import { runProgram } from "../run-program.ts";

const program = new Command("node check.mjs")
  .description("Check your homework, and explain what fails.")
  .version(version)
  .exitOverride();

program.setOptionValue("public", true).setOptionValue("mayRunWith", () => true);
configureCheck(program, (path) => packedWork(path));

await runProgram(program);
