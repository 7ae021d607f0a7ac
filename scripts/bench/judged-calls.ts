import { join } from "node:path";
import { DEFAULT_SEED } from "../../grader/engine/context.ts";
import { runCase } from "../../grader/engine/run-case.ts";
import { workspaceOf } from "../../grader/engine/workspace.ts";
import { prepareWork } from "../../grader/library/prepare-work.ts";
import type { Assignment, Case } from "../../grader/model/assignment.ts";
import type { CallsJob, Runner, Session } from "../../grader/runners/protocol.ts";
import { packageRoot } from "../../grader/support/paths.ts";

/** The calls that each judged case makes of the model solution, so that the baselines can make them too. */
export async function judgedCalls(assignment: Assignment, runner: Runner): Promise<Map<Case, CallsJob[]>> {
  const solution = join(packageRoot, "cases", assignment.id, "solution");
  const { submission } = await prepareWork(solution, { assignment: assignment.id });
  const real = await runner.open(workspaceOf(assignment, submission));
  const calls = new Map<Case, CallsJob[]>();
  for (const section of assignment.sections) {
    for (const testCase of section.cases.filter(({ kind }) => kind === "judge")) {
      const seen: CallsJob[] = [];
      const session: Session = {
        ...real,
        run(jobs) {
          seen.push(...jobs.filter((job) => job.kind === "calls"));
          return real.run(jobs);
        },
      };
      const context = { assignment, submission, session, seed: DEFAULT_SEED, isStepwise: true };
      await runCase(context, section, testCase);
      calls.set(testCase, seen);
    }
  }
  await real.close();
  return calls;
}
