// `npm start`: checks one faulty sample, then grades the sample class.
import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { execa } from "execa";
import { builtFile, packageRoot } from "../grader/support/paths.ts";
import { assembleSampleClass } from "../submissions/sample-class/assemble.ts";

async function shipshape(args: readonly string[], expectedStatus: number): Promise<void> {
  const options = { cwd: packageRoot, stdio: "inherit", reject: false } as const;
  const { exitCode } = await execa(process.execPath, [builtFile("shipshape.mjs"), ...args], options);
  if (exitCode !== expectedStatus) process.exitCode = 2;
}

const check = ["check", "submissions/board-ship/two-bugs"];
console.log(`\n$ shipshape ${check.join(" ")}\n`);
// The sample has bugs, so 1 is the right status.
await shipshape(check, 1);

// The inputs stay beside the results, where `review` can read the download and write to its own copy of the sheet.
const [inputs, out] = ["results/sample-download", "results/sample-class"];
const { roster, adjustments } = await assembleSampleClass(join(packageRoot, inputs));
for (const sheet of [roster, adjustments]) {
  await cp(sheet, join(packageRoot, inputs, basename(sheet)), { force: false });
}
const grade = [
  ...["grade", `${inputs}/submissions.zip`, "--roster", `${inputs}/roster.csv`],
  ...["--adjustments", `${inputs}/adjustments.csv`, "--out", out],
];
console.log(`\n$ shipshape ${grade.join(" ")}\n`);
await shipshape(grade, 0);
