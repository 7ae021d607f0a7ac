import { chmodSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { UsageError } from "../support/errors.ts";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { hasPython, PYTHONS } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";
import { python, steps, valuesOf, workspace } from "./fixtures/sessions.ts";
import { openRunner, type RunnerOptions } from "./open-runner.ts";

const hasShell = process.platform !== "win32";

afterEach(() => vi.unstubAllEnvs());

/** A folder whose `python3` gives this answer when asked what it is. */
function pythonThatSays(answer: string): string {
  const folder = temporaryFolder({ python3: `#!/bin/sh\nprintf '${answer}'\n` });
  chmodSync(join(folder, "python3"), 0o755);
  return folder;
}

/** As on Windows, it has no fork and so no isolation. */
const withoutIsolation = () =>
  pythonThatSays(`python ${python.version} 0 ${Buffer.from(python.executable).toString("hex")}`);

async function sessionWith(options: RunnerOptions) {
  const runner = await openRunner(options);
  onTestFinished(() => runner.close());
  return runner.open(workspace("x = 1"));
}

test.runIf(hasShell).each([
  [() => "no-such-python", "there is no such program"],
  [() => "", "the name is empty"],
  [() => temporaryFolder(), "it is not a program that can be run"],
  [() => join(pythonThatSays("python 3.9.18 1 "), "python3"), "it is Python 3.9.18, which is too old"],
  [() => join(pythonThatSays("python 2.7.18 1 "), "python3"), "it is Python 2.7.18, which is too old"],
  [() => join(pythonThatSays("hello"), "python3"), "it did not answer as Python does"],
])("a bad --python is refused with the cause (%#)", async (command, cause) => {
  const opening = openRunner({ python: command() });
  await expect(opening).rejects.toThrow(UsageError);
  await expect(opening).rejects.toThrow(cause);
});

test("the embedded Python is the default, whatever is installed", async () => {
  expect((await sessionWith({})).runtime.name).toBe("embedded-python");
  vi.stubEnv("PATH", temporaryFolder());
  expect(await sessionWith({})).toMatchObject({
    runtime: { name: "embedded-python" },
    isolation: { level: "runtime" },
  });
});

test.runIf(hasShell && hasPython)(
  "a Python without isolation is refused, but for your own code",
  async () => {
    const options = { python: join(withoutIsolation(), "python3") };
    await expect(sessionWith(options)).rejects.toThrow("--isolation none");
    for (const leave of [{ isolation: "none" }, { mayRunWith: () => true }] as const)
      expect((await sessionWith({ ...options, ...leave })).isolation.level).toBe("none");
  },
);

test
  .runIf(hasShell && hasPython)
  .each([
    "check cases/board-ship/solution",
    "play cases/computer-opponent/solution --simulate 1",
    ...["validate", "record --dry-run", "audit", "generate --out -"].map(
      (name) => `cases ${name} board-ship`,
    ),
  ])("%s refuses a Python without isolation", async (line) => {
  const args = [...line.split(" "), "--python", join(withoutIsolation(), "python3")];
  expect(await shipshape(args, { cwd: packageRoot })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--isolation none"),
  });
});

test.runIf(hasShell && hasPython)("a temporary folder that cannot be used is named", async () => {
  const missing = join(temporaryFolder(), "missing");
  vi.stubEnv("TMPDIR", missing);
  await expect(sessionWith({ python: "python3" })).rejects.toThrow(`temporary folder ${missing}`);
});

test.each(PYTHONS)("on %s, a stale session cannot reach the next submission", async (python) => {
  const runner = await openRunner({ python });
  onTestFinished(() => runner.close());
  const [first, second] = [await runner.open(workspace("x = 1")), await runner.open(workspace("x = 2"))];
  await second.run([steps(["y = x"])]);
  await expect(first.run([steps(["x"])])).rejects.toThrow("session is over");
  await first.close();
  expect((await second.run([{ ...steps(["y"]), fresh: undefined }])).map(valuesOf)).toEqual([[2]]);
});
