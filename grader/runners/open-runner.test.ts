import { chmodSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { UsageError } from "../support/errors.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { hasPython } from "../testing/machine.ts";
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

test.runIf(hasShell)("the embedded Python stands in for one that is too old", async () => {
  vi.stubEnv("PATH", pythonThatSays("python 3.8.0 1 "));
  const { runtime, isolation } = await sessionWith({});
  expect([runtime.name, isolation.level]).toEqual(["embedded-python", "runtime"]);
});

test.runIf(hasShell && hasPython)(
  "without isolation, grade goes embedded and check stays native",
  async () => {
    vi.stubEnv("PATH", withoutIsolation());
    expect((await sessionWith({ requireIsolation: true })).runtime.name).toBe("embedded-python");
    expect(await sessionWith({})).toMatchObject({
      runtime: { name: "python" },
      isolation: { level: "none" },
    });
  },
);

test.runIf(hasShell && hasPython)("grade refuses a named Python without isolation, until told", async () => {
  const options = { python: join(withoutIsolation(), "python3"), requireIsolation: true };
  await expect(sessionWith(options)).rejects.toThrow("--isolation none");
  expect((await sessionWith({ ...options, isolation: "none" })).isolation.level).toBe("none");
});

test.runIf(hasShell && hasPython)("a temporary folder that cannot be used is named", async () => {
  const missing = join(temporaryFolder(), "missing");
  vi.stubEnv("TMPDIR", missing);
  await expect(sessionWith({})).rejects.toThrow(`temporary folder ${missing}`);
});

test.runIf(hasPython)("a stale session cannot reach the next submission's process", async () => {
  const runner = await openRunner();
  onTestFinished(() => runner.close());
  const [first, second] = [await runner.open(workspace("x = 1")), await runner.open(workspace("x = 2"))];
  await second.run([steps(["y = x"])]);
  await expect(first.run([steps(["x"])])).rejects.toThrow("session is over");
  await first.close();
  expect((await second.run([{ ...steps(["y"]), fresh: undefined }])).map(valuesOf)).toEqual([[2]]);
});
