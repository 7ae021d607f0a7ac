import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Result } from "../../grader/model/result.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { type Edit, edited, type Homework, placeOf, share } from "./homework.ts";

const OTHER_BUGS = 4;

/** Prints how many one-line slips are mended at their own line, alone and beside other bugs, and each miss. */
export async function measureMends(homework: readonly Homework[], runner: Runner): Promise<void> {
  const total = { slips: 0, mended: 0, placed: 0, crowded: 0, found: 0 };
  for (const { base, slips = [], bugs = {} } of homework) {
    for (const [index, slip] of slips.entries()) {
      /** The result with these edits and the slip, and the causes that have a mend at the slip's line. */
      const check = async (others: readonly Edit[]): Promise<Result & { own: Result["causes"] }> => {
        const { file, line } = placeOf((await edited(base, others)).submission.files, slip);
        const result = await gradeWork(await edited(base, [...others, slip]), runner);
        return {
          ...result,
          own: result.causes.filter((one) => one.mend && one.file === file && one.line === line),
        };
      };
      const report = (text: string): void => console.log(`  ${base}: ${slip[1].trim()}: ${text}`);
      const { causes, own, maxScore } = await check([]);
      if (causes.length === 0) continue;
      const mended = causes.find(({ mend }) => mend?.score === maxScore);
      total.slips++;
      if (mended) total.mended++;
      if (!own.some(({ mend }) => mend?.score === maxScore)) {
        report(mended ? `mended at line ${mended.line}` : "not mended");
        continue;
      }
      total.placed++;

      const others = await bugsBeside(base, slip, Object.values(bugs), index);
      if (!others) continue;
      const crowded = await check(others);
      const without = await gradeWork(await edited(base, others), runner, { mends: "never" });
      // Where other bugs fail all its cases too, no run can show that it is mended.
      if (without.score <= crowded.score) continue;
      total.crowded++;
      if (crowded.own.length > 0) total.found++;
      else report("not found beside other bugs");
    }
  }
  console.log(`Slips mended to full marks: ${share(total.mended, total.slips)}`);
  console.log(`Slips mended at their own line: ${share(total.placed, total.slips)}`);
  console.log(`Of those, found beside ${OTHER_BUGS} other bugs: ${share(total.found, total.crowded)}`);
}

/** The edits of the next few bugs from `start` that leave the slip's text, and each other's, as it is. */
async function bugsBeside(
  base: string,
  slip: Edit,
  bugs: Edit[][],
  start: number,
): Promise<Edit[] | undefined> {
  const taken: Edit[][] = [];
  for (const offset of bugs.keys()) {
    const bug = bugs[(start + offset * 7) % bugs.length] ?? [];
    const fits = await edited(base, [...taken.flat(), ...bug, slip]).then(Boolean, () => false);
    if (fits && !taken.includes(bug) && taken.push(bug) === OTHER_BUGS) return taken.flat();
  }
  return undefined;
}
