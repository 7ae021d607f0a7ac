import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../grader/support/paths.ts";
import { hasPython } from "../grader/testing/machine.ts";

const parity = (...args) =>
  execa(process.execPath, ["scripts/run.mjs", "scripts/parity.ts", ...args], {
    cwd: packageRoot,
    reject: false,
  });

test.skipIf(!hasPython)(
  "faulty and hostile samples score the same on native and embedded Python",
  async () => {
    const { stdout, exitCode } = await parity(
      "--python",
      "python3",
      "--python",
      "embedded",
      "--only",
      "board-ship/two-bugs|hostile/(leaves-files|os-exit|patches-random)",
    );
    expect(stdout).toMatch(/^embedded: 4 samples in \d+ s, 0 differences$/m);
    expect(exitCode).toBe(0);
  },
);
