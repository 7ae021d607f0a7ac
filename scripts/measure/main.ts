// Measures the diagnosis:  npm run measure -- causes|mends|check [PATTERN], or npm run measure -- refactory DATA
import { Command } from "commander";
import { runProgram } from "../../grader/cli/run-program.ts";
import { withRunner } from "../../grader/library/with-runner.ts";
import { measureCauses } from "./causes.ts";
import { measureCheck } from "./check.ts";
import { readHomework } from "./homework.ts";
import { measureMends } from "./mends.ts";
import { measureRefactory, type Sample } from "./refactory.ts";

const ON_SAMPLES = { causes: measureCauses, mends: measureMends, check: measureCheck };

const program = new Command("measure").exitOverride().option("--python <exe>", "an installed Python");
for (const [name, measure] of Object.entries(ON_SAMPLES)) {
  program
    .command(name)
    .argument("[pattern]", "only the files of submissions/homework and long-homework whose name matches", "")
    .action((pattern: string) =>
      withRunner(program.opts(), (runner) =>
        measure(readHomework(new RegExp(pattern)), runner, new RegExp(pattern)),
      ),
    );
}
program
  .command("refactory")
  .argument("<data>", "the folder that holds question_1 and the rest")
  .option("--tasks <numbers>", "which tasks", "4,5")
  .option("--stride <n>", "take one of every so many programs", "1")
  .option("--reports <folder>", "write each program and its report there")
  .action((data: string, sample: Sample) =>
    withRunner(program.opts(), (runner) => measureRefactory(data, sample, runner)),
  );
await runProgram(program);
