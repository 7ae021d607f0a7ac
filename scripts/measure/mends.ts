import { gradeWork } from "../../grader/library/grade-work.ts";
import type { Runner } from "../../grader/runners/protocol.ts";
import { readSample } from "../../submissions/samples.ts";
import { edited, type Homework, placeOf, share } from "./homework.ts";

/** Prints how many one-line slips get a mend that gives full marks at the slip's own line, and each miss. */
export async function measureMends(homework: readonly Homework[], runner: Runner): Promise<void> {
  const total = { slips: 0, mended: 0, placed: 0 };
  for (const { base, slips = [] } of homework) {
    for (const slip of slips) {
      const { file, line } = placeOf(await readSample(base), slip);
      const { causes = [], maxScore } = await gradeWork(await edited(base, [slip]), runner, {
        mends: "always",
      });
      const report = (text: string): void => console.log(`  ${base}:${line} ${slip[1].trim()}: ${text}`);
      if (causes.length === 0) {
        report("fails no case, so it is not counted");
        continue;
      }
      const mended = causes.filter(({ mend }) => mend?.score === maxScore);
      total.slips++;
      if (mended.length > 0) total.mended++;
      if (mended.some((cause) => cause.file === file && cause.line === line)) total.placed++;
      else report(mended[0] ? `mended at line ${mended[0].line}` : "not mended");
    }
  }
  console.log(`Slips mended to full marks: ${share(total.mended, total.slips)}`);
  console.log(`Slips mended at their own line: ${share(total.placed, total.slips)}`);
}
