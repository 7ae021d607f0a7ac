// How many of Refactory's wrong programs are mended, and how many mends are dodges.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { applyMends } from "../../grader/diagnosis/mends/diffs.ts";
import { gradeSubmission } from "../../grader/engine/grade-submission.ts";
import { locateSubmission } from "../../grader/intake/locate.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Assignment } from "../../grader/model/assignment.ts";
import type { Cause } from "../../grader/model/cause.ts";
import { edited, type Submission } from "../../grader/model/submission.ts";
import { resultText } from "../../grader/reports/text/result-text.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { toBytes } from "../../grader/support/files.ts";
import { freshCasesOf, makeFreshCases } from "../../grader/variations/fresh-cases.ts";
import { inputsOf } from "../../grader/variations/inputs.ts";
import { writeFiles } from "../bench/class-folder.ts";
import { assignmentFor, programsOf } from "../refactory-data.ts";
import { share } from "./homework.ts";

/** Which programs to measure, and where to write each with its report. */
export interface Sample {
  tasks: string;
  stride: string;
  reports?: string;
}

/** A correct program takes a thousandth of this, and many wrong ones hang. */
const LIMITS = { "cpu-seconds": 0.1, "section-seconds": 0.2 };
const UNSEEN = { seed: 2, count: 300 };

/** `data` is the folder that holds `question_1` and the rest. */
export async function measureRefactory(data: string, sample: Sample, runner: Runner): Promise<void> {
  const all = { wrong: 0, mended: 0, told: 0, dodges: 0 };
  const print = (name: string, { wrong, mended, told, dodges }: typeof all): void =>
    console.log(`${name}: ${share(mended, wrong)} mended, ${share(dodges, told)} of told mends are dodges`);
  for (const number of sample.tasks.split(",")) {
    const task = join(data, `question_${number}`);
    const assignment = await loaded(task);
    const unseen = await withUnseenCases(assignment, runner);
    const own = { wrong: 0, mended: 0, told: 0, dodges: 0 };
    for (const [name, source] of programsOf(task, ["wrong"], Number(sample.stride))) {
      const submission = locateSubmission(assignment, name, new Map([["work.py", source]]));
      const result = await gradeWork({ assignment, submission }, runner);
      const failedBy = async (cases: Assignment, causes: readonly Cause[]): Promise<string[]> =>
        failures(cases, edited(submission, applyMends(submission.files, causes)), runner);
      if (result.score === result.maxScore) continue;
      const told = result.causes.filter(({ slip, mend }) => slip && mend);
      own.wrong += 1;
      own.told += told.length;
      if (result.causes.some(({ mend }) => mend) && (await failedBy(assignment, result.causes)).length === 0)
        own.mended += 1;
      for (const cause of told) {
        const failed = await failedBy(unseen, [cause]);
        if (failed.length === 0) continue;
        const hadWrong = await failedBy(only(unseen, failed), []);
        if (hadWrong.length === failed.length) continue;
        own.dodges += 1;
        console.log(`  ${name}: ${cause.slip}`);
      }
      const diffs = result.causes.map(({ mend }) => mend?.diff ?? "").join("");
      const report = toBytes(`${resultText(result, { color: false, depth: "all" })}\n${diffs}`);
      if (sample.reports)
        writeFiles(
          sample.reports,
          new Map([
            [`${name}.py`, source],
            [`${name}.txt`, report],
          ]),
        );
    }
    print(`Task ${number}`, own);
    for (const key of ["wrong", "mended", "told", "dodges"] as const) all[key] += own[key];
  }
  print("All", all);
}

async function loaded(task: string): Promise<Assignment> {
  const folder = mkdtempSync(join(tmpdir(), "refactory-"));
  writeFiles(folder, assignmentFor(task, { limits: LIMITS }));
  return loadAssignment(folder).finally(() => rmSync(folder, { recursive: true }));
}

/** The assignment with only fresh cases, none of which the search has. */
async function withUnseenCases(assignment: Assignment, runner: Runner): Promise<Assignment> {
  if (!assignment.solved) throw new Error("The task has no reference solution.");
  const used = Object.values(await freshCasesOf(assignment, runner)).flat();
  const known = new Set(used.map((one) => JSON.stringify(inputsOf(one))));
  const others = await makeFreshCases(assignment.solved(), runner, UNSEEN.seed, UNSEEN.count);
  const sections = assignment.sections.map((section) => ({
    ...section,
    cases: (others[section.id] ?? [])
      .filter((one) => !known.has(JSON.stringify(inputsOf(one))))
      .map((one, index) => ({ ...one, name: `unseen ${index}` })),
  }));
  console.log(`${used.length} fresh inputs for the search, and ${sections[0]?.cases.length} others`);
  return { ...assignment, sections };
}

const only = (assignment: Assignment, names: readonly string[]): Assignment => ({
  ...assignment,
  sections: assignment.sections.map((one) => ({
    ...one,
    cases: one.cases.filter(({ name }) => names.includes(name)),
  })),
});

async function failures(assignment: Assignment, submission: Submission, runner: Runner): Promise<string[]> {
  const { sections } = await gradeSubmission(assignment, submission, runner);
  return sections.flatMap(({ cases }) =>
    cases.flatMap(({ name, status }) => (status === "passed" ? [] : name)),
  );
}
