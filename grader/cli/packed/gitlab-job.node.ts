// What each job of `.gitlab-ci.yml` runs.
import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { gradeSubmission } from "../../engine/grade-submission.ts";
import { hasFullMarks } from "../../engine/score.ts";
import type { PolicyRule } from "../../model/assignment.ts";
import { upToTier } from "../../pack/gitlab/up-to-tier.ts";
import { ASSIGNMENT_FILE, packedWork, readPackedAssignment } from "../../pack/packed-work.ts";
import { renderResult } from "../../reports/render.ts";
import { resultText } from "../../reports/text/result-text.ts";
import { openRunner } from "../../runners/open-runner.ts";
import { UsageError } from "../../support/errors.ts";
import { builtFile } from "../../support/paths.ts";
import { suggestName } from "../../support/wording.ts";
import { wantsColor } from "../color.ts";
import { waiveOption } from "../options.ts";
import { runProgram } from "../run-program.ts";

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
