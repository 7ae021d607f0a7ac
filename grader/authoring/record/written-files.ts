import { TimeBudget } from "../../engine/budget.ts";
import type { RunContext } from "../../engine/context.ts";
import { jobOf } from "../../engine/jobs.ts";
import { workspaceOf } from "../../engine/workspace.ts";
import type { ScriptCase, Section, StepsCase } from "../../model/assignment.ts";
import type { StepsJob } from "../../runners/protocol.ts";
import { hashOf, toBytes } from "../../support/files.ts";

// With no `fresh`, it finds the folder as the job before left it.
const LIST_FILES: StepsJob = {
  kind: "steps",
  cpuSeconds: 5,
  statements: [
    {
      source: `import hashlib as _hashlib, pathlib as _pathlib
[
    [path.as_posix(), _hashlib.sha256(path.read_bytes()).hexdigest()]
    for path in _pathlib.Path().rglob("*")
    if path.is_file()
]`,
    },
  ],
};

/** The paths of the files that the open submission makes or changes in a case. */
export async function filesWritten(
  context: RunContext,
  section: Section,
  testCase: StepsCase | ScriptCase,
): Promise<string[]> {
  const job = jobOf(context, new TimeBudget(context.assignment).trial(section, testCase));
  const [, listing] = await context.session.run([job, LIST_FILES]);
  const before = new Map(workspaceOf(context.assignment, context.submission).files);
  for (const [path, text] of Object.entries(testCase.files ?? {})) before.set(path, toBytes(text));
  const after = (listing?.steps[0]?.value ?? []) as [path: string, hash: string][];
  return after
    .filter(([path, hash]) => {
      const old = before.get(path);
      return !old || hashOf(old) !== hash;
    })
    .map(([path]) => path)
    .sort();
}
