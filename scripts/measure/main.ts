// Measures the diagnosis on faulty samples:  npm run measure -- causes|mends|check [PATTERN]
import { Argument, Command } from "commander";
import { runProgram } from "../../grader/cli/run-program.ts";
import { withRunner } from "../../grader/library/with-runner.ts";
import { measureCauses } from "./causes.ts";
import { measureCheck } from "./check.ts";
import { readHomework } from "./homework.ts";
import { measureMends } from "./mends.ts";

const MEASURES = { causes: measureCauses, mends: measureMends, check: measureCheck };

await runProgram(
  new Command("measure")
    .exitOverride()
    .addArgument(new Argument("<what>").choices(Object.keys(MEASURES)))
    .argument("[pattern]", "only the files of submissions/homework and long-homework whose name matches", "")
    .action((what: keyof typeof MEASURES, pattern: string) =>
      withRunner({}, (runner) =>
        MEASURES[what](readHomework(new RegExp(pattern)), runner, new RegExp(pattern)),
      ),
    ),
);
