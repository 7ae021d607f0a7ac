// What each job of `.gitlab-ci.yml` runs.
import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { wantsColor } from "../../cli/color.ts";
import { waiveOption } from "../../cli/options.ts";
import { runProgram } from "../../cli/run-program.ts";
import { gradeSubmission } from "../../engine/grade-submission.ts";
import { hasFullMarks } from "../../engine/score.ts";
import { renderResult } from "../../reports/render.ts";
import { resultText } from "../../reports/text/result-text.ts";
import { openRunner } from "../../runners/open-runner.ts";
import type { PolicyRule } from "../../suite/assignment.ts";
import { UsageError } from "../../support/errors.ts";
import { builtFile } from "../../support/paths.ts";
import { suggestName } from "../../support/wording.ts";
import { ASSIGNMENT_FILE, packedWork, readPackedAssignment } from "../packed-work.ts";
import { upToTier } from "./up-to-tier.ts";

async function runJob({
  tier,
  junit,
  waive,
}: {
  tier?: string;
  junit: string;
  waive?: PolicyRule[];
}): Promise<void> {
  const assignment = await readPackedAssignment(builtFile(ASSIGNMENT_FILE));
  if (tier !== undefined && !assignment.tiers.includes(tier)) {
    throw new UsageError(`There is no tier "${tier}". ${suggestName(tier, assignment.tiers)}`);
  }
  const { submission } = await packedWork(assignment, ".");
  const runner = await openRunner({});
  // Every job runs every case, so that no job can come to another verdict than `check` does.
  const whole = await gradeSubmission(assignment, submission, runner, { waive }).finally(() =>
    runner.close(),
  );
  const result = tier === undefined ? whole : upToTier(whole, tier);
  await writeFile(junit, renderResult(result, "junit"));
  process.stdout.write(
    resultText(result, { color: wantsColor(process.stdout), restIn: "the pipeline's Tests tab" }),
  );
  process.exitCode = hasFullMarks(result) ? 0 : 1;
}

await runProgram(
  new Command("gitlab-job")
    .description("Check the current folder, and succeed if it earns a letter.")
    .option("--tier <letter>", "the letter to earn (default: pass every case)")
    .requiredOption("--junit <file>", "where to write the JUnit report")
    .addOption(waiveOption())
    .exitOverride()
    .action(runJob),
);
