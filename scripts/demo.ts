// `npm start`: checks one faulty sample, then grades the sample class.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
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

const folder = await mkdtemp(join(tmpdir(), "shipshape-demo-"));
try {
  const { download, roster, adjustments } = await assembleSampleClass(folder);
  console.log(
    "\n$ shipshape grade DOWNLOAD --roster ROSTER --adjustments ADJUSTMENTS --out results/sample-class\n",
  );
  const inputs = [download, "--roster", roster, "--adjustments", adjustments];
  await shipshape(["grade", ...inputs, "--out", join("results", "sample-class")], 0);
} finally {
  await rm(folder, { recursive: true, force: true });
}
