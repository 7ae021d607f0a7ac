// Counts the bugs that `cases generate --against` finds. docs/methods.md gives the method.
// node scripts/run.mjs scripts/measure-search.ts [PATTERN]
import { assignmentSoFar, readFolder } from "../grader/authoring/folder.ts";
import { searchAgainst, withRivals } from "../grader/authoring/generate/find-departure.ts";
import { familyOf } from "../grader/battleship/generators/family.ts";
import { judges } from "../grader/battleship/judges/registry.ts";
import { locateSubmission } from "../grader/intake/locate.ts";
import { withRunners } from "../grader/library/with-runner.ts";
import type { Submission } from "../grader/model/submission.ts";
import { UsageError } from "../grader/support/errors.ts";
import { readSample, sampleNames } from "../submissions/samples.ts";
import { edited, readHomework } from "./measure/homework.ts";

const ID = "board-ship";
const folder = await readFolder(ID, judges);
const assignment = assignmentSoFar(folder);
const options = { family: familyOf(assignment), seed: 1 };
const only = new RegExp(process.argv[2] ?? "");
const totals: Record<string, Record<string, number>> = {};

await withRunners(2, {}, async (model, suspect = model) => {
  async function search(group: string, name: string, submission: Submission): Promise<void> {
    if (!only.test(`${group} ${name}`)) return;
    const found = await withRivals(folder, submission, [model, suspect], (rivals) =>
      searchAgainst(folder, rivals, options),
    ).catch((error) => (error instanceof UsageError ? null : Promise.reject(error)));
    const outcome = found ? "found" : found === null ? "does not load" : "nothing found";
    totals[group] = { ...totals[group], [outcome]: (totals[group]?.[outcome] ?? 0) + 1 };
    console.log(`${group}\t${name}\t${found?.section.id ?? outcome}`);
  }

  for (const name of sampleNames(ID).filter((one) => one !== "correct-javascript")) {
    const submission = locateSubmission(assignment, name, await readSample(`${ID}/${name}`));
    await search(name.startsWith("correct") ? "correct samples" : "faulty samples", name, submission);
  }
  for (const { base, bugs = {} } of readHomework(/./).filter((one) => one.base.startsWith(`${ID}/`)))
    for (const [name, edits] of Object.entries(bugs))
      await search("homework bugs", `${base} ${name}`, (await edited(base, edits)).submission);
});
console.table(totals);
