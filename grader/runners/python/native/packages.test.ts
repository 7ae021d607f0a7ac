import { expect, onTestFinished, test } from "vitest";
import { readPackages } from "../../../suite/read-packages.ts";
import { toBytes } from "../../../support/files.ts";
import { hasPython } from "../../../testing/machine.ts";
import { answersTo, python, steps, valuesOf } from "../../fixtures/sessions.ts";
import { mountedPackages } from "./mounted-packages.ts";
import { openNativeRunner } from "./native-runner.ts";

test.runIf(hasPython)("a Python without fork has the copies too, outside its scratch folder", async () => {
  const packages = readPackages(["tiny"], new Map([["packages/tiny.py", toBytes("WORD = 'café 🎲'")]]));
  const runner = await openNativeRunner({ ...python, canFork: false }, "none", mountedPackages(packages));
  onTestFinished(() => runner.close());
  const answers = await answersTo(runner, "import os, tiny", [steps(["tiny.WORD", "os.listdir()"])]);
  expect(answers.map(valuesOf)).toEqual([["café 🎲", ["work.py"]]]);
});
