// What each job of `.gitlab-ci.yml` runs.
import { writeFile } from "node:fs/promises";
import { Command } from "commander";
import { gradeWork } from "../../library/grade-work.ts";
import { withRunner } from "../../library/with-runner.ts";
import type { PolicyRule } from "../../model/assignment.ts";
import { hasFullMarks } from "../../model/points.ts";
import type { Result } from "../../model/result.ts";
import { packedWork } from "../../pack/packed-work.ts";
import { holdsOn } from "../../policy/holds.ts";
import { withSections } from "../../reports/digest/scores.ts";
import { renderResult } from "../../reports/render.ts";
import { resultText } from "../../reports/text/result-text.ts";
import { UsageError } from "../../support/errors.ts";
import { suggestName } from "../../support/wording.ts";
import { waiveOption } from "../options.ts";
import { runProgram } from "../run-program.ts";
import { wantsColor } from "../terminal.ts";

async function runJob(flags: { tier?: string; junit: string; waive?: PolicyRule[] }): Promise<void> {
  const { tier, junit, waive } = flags;
  const work = await packedWork(".");
  const { tiers } = work.assignment;
  if (tier !== undefined && !tiers.includes(tier))
    throw new UsageError(`There is no tier "${tier}". ${suggestName(tier, tiers)}`);
  // Every job runs every case, so that no job can come to another verdict than `check` does.
  const whole = await withRunner({ mayRunWith: () => true }, (runner) =>
    gradeWork(work, runner, { waive, public: true }),
  );
  const result = tier === undefined ? whole : upToTier(whole, tier);
  await writeFile(junit, renderResult(result, "junit"));
  process.stdout.write(
    resultText(result, { color: wantsColor(process.stdout), restIn: "the pipeline's Tests tab" }),
  );
  process.exitCode = hasFullMarks(result) && holdsOn(result).length === 0 ? 0 : 1;
}

/** The part of a result that decides one letter: its tier and those below. The letter is still the whole result's. */
function upToTier(result: Result, tier: string): Result {
  const tiers = result.tiers.slice(0, result.tiers.indexOf(tier) + 1);
  return withSections(
    result,
    result.sections.filter((section) => section.tier && tiers.includes(section.tier)),
  );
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
