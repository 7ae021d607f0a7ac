import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Cause } from "../../grader/model/cause.ts";
import type { Result } from "../../grader/model/result.ts";
import { studentView } from "../../grader/model/student-view.ts";
import { renderResult } from "../../grader/reports/render.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { readSample } from "../../submissions/samples.ts";
import { edited, functionAt, type Homework, placeOf, share, textOf } from "./homework.ts";

/** A bug, with the function that holds it and the cases that it fails when it is the only one. */
interface Bug {
  name: string;
  home: string;
  fails: Set<string>;
}

const failedCases = ({ sections }: Result): string[] =>
  sections.flatMap(({ id, cases }) =>
    cases.filter(({ status }) => status !== "passed").map(({ name }) => `${id}: ${name}`),
  );

async function bugsOf({ base, bugs = {} }: Homework, runner: Runner): Promise<Map<string, Bug>> {
  const files = await readSample(base);
  const found = new Map<string, Bug>();
  for (const [name, edits] of Object.entries(bugs)) {
    const fails = new Set(
      failedCases(await gradeWork(await edited(base, edits), runner, { mends: "never" })),
    );
    const { file, line } = placeOf(files, edits[0] ?? ["", ""]);
    found.set(name, { name, fails, home: functionAt(textOf(files, file), line) });
  }
  return found;
}

/** Gives as many bugs as possible a cause of their own, out of those whose worked example they fail. */
function pair(
  causes: readonly Cause[],
  bugs: readonly Bug[],
  homeOf: (cause: Cause) => string,
): Map<Bug, Cause> {
  const pairs = new Map<Bug, Cause>();
  const place = (cause: Cause, tried: Set<Bug>): boolean =>
    bugs
      .filter(({ fails }) => fails.has(`${cause.cases[0]?.section}: ${cause.cases[0]?.name}`))
      .sort((a, b) => Number(b.home === homeOf(cause)) - Number(a.home === homeOf(cause)))
      .some((bug) => {
        if (tried.has(bug)) return false;
        const rival = pairs.get(bug);
        if (rival && !place(rival, tried.add(bug))) return false;
        pairs.set(bug, cause);
        return true;
      });
  for (const cause of causes) place(cause, new Set());
  return pairs;
}

/** Prints how well the causes of whole solutions match their bugs, and each mismatch. */
export async function measureCauses(homework: readonly Homework[], runner: Runner): Promise<void> {
  const total = { solutions: 0, bugs: 0, listed: 0, causes: 0, placed: 0, lines: 0 };
  for (const { base, bugs: edits = {}, solutions = [] } of homework) {
    const known = await bugsOf({ base, bugs: edits }, runner);
    for (const [index, names] of solutions.entries()) {
      const bugs = names.map((name) => known.get(name) as Bug);
      const work = await edited(
        base,
        names.flatMap((name) => edits[name] ?? []),
      );
      const result = await gradeWork(work, runner, { mends: "always" });
      const causes = result.causes ?? [];
      const homeOf = ({ file = "", line = 0 }: Cause): string =>
        functionAt(textOf(work.submission.files, file), line);
      const pairs = pair(causes, bugs, homeOf);
      const report = (text: string): void => console.log(`  ${base}, solution ${index + 1}: ${text}`);

      for (const bug of bugs.filter((bug) => !pairs.has(bug))) report(`${bug.name} is not listed`);
      for (const cause of causes) {
        const [bug] = [...pairs].find(([, paired]) => paired === cause) ?? [];
        if (!bug) report(`"${cause.title}" repeats another cause`);
        // A repeat is in the right place if any bug is there.
        if ((bug ? [bug] : bugs).some(({ home }) => home === homeOf(cause))) total.placed++;
        else if (bug) report(`${bug.name} is in ${bug.home}, not in ${homeOf(cause)}`);
      }
      total.solutions++;
      total.bugs += bugs.length;
      total.listed += pairs.size;
      total.causes += causes.length;
      total.lines += renderResult(studentView(result), "text").trimEnd().split("\n").length;
    }
  }
  console.log(`Solutions: ${total.solutions}`);
  console.log(`Bugs listed: ${share(total.listed, total.bugs)}`);
  console.log(`Causes that repeat another: ${share(total.causes - total.listed, total.causes)}`);
  console.log(`Causes in the right function: ${share(total.placed, total.causes)}`);
  console.log(`Lines in a report: ${(total.lines / total.solutions).toFixed(0)} on average`);
}
