import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { temporaryFolder } from "../../../testing/folders.ts";
import { hasPython } from "../../../testing/machine.ts";
import { shipshape } from "../../../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../../../testing/tiny-assignment.ts";
import { answersTo, python, RUNNERS, steps, workspace } from "../../fixtures/sessions.ts";
import { openNativeRunner } from "./native-runner.ts";

const isLinux = hasPython && process.platform === "linux";
const SLEEPER = "import threading\ndef f():\n    open('started', 'w').close()\n    threading.Event().wait()";
const PATIENTLY = { timeout: 60_000, interval: 20 };

afterEach(() => vi.unstubAllEnvs());

/** Our Pythons have their temporary folder on their command line. */
function processesIn(folder: string): number[] {
  const commandOf = (pid: string) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc")
    .filter((pid) => /^\d+$/.test(pid) && commandOf(pid).includes(`${folder}/shipshape-`))
    .map(Number);
}

const hasStarted = (folder: string) =>
  vi.waitFor(() => expect(readdirSync(folder, { recursive: true }).join()).toContain("started"), PATIENTLY);

const isTidy = (folder: string) =>
  vi.waitFor(() => expect([readdirSync(folder), processesIn(folder)]).toEqual([[], []]), PATIENTLY);

async function sleepingRunner(canFork: boolean) {
  const folder = temporaryFolder();
  vi.stubEnv("TMPDIR", folder);
  const runner = await openNativeRunner({ ...python, canFork }, "auto");
  const session = await runner.open(workspace(SLEEPER, { limits: { wallSeconds: 100 } }));
  const outcome = session.run([steps(["f()"])]).catch((error) => error);
  await hasStarted(folder);
  return { folder, runner, outcome };
}

test.runIf(isLinux).each(["SIGINT", "SIGKILL"] as const)(
  "nothing is left after %s of the grader",
  async (signal) => {
    const folder = temporaryFolder();
    const assignment = temporaryFolder({
      "assignment.yaml": `${TINY_MANIFEST}limits: { wall-seconds: 100 }\n`,
      "cases.yaml": oneCase("- run: f()\n  returns: 1"),
    });
    const args = [
      "check",
      temporaryFolder({ "work.py": SLEEPER }),
      "--assignment",
      assignment,
      "--python",
      python.executable,
    ];
    const grader = shipshape(args, { env: { TMPDIR: folder }, detached: true });
    await hasStarted(folder);
    expect(processesIn(folder)).toHaveLength(2);
    // To its whole group, as a terminal does.
    process.kill(-Number(grader.pid), signal);
    await grader;
    await isTidy(folder);
  },
);

test.runIf(isLinux).each([true, false])("closing in mid-run ends it all (fork: %s)", async (canFork) => {
  const { folder, runner, outcome } = await sleepingRunner(canFork);
  await runner.close();
  expect(await outcome).toBeInstanceOf(Error);
  expect([readdirSync(folder), processesIn(folder)]).toEqual([[], []]);
});

const isServer = (pid: number) =>
  readFileSync(join("/proc", `${pid}/status`), "utf8").includes(`PPid:\t${process.pid}\n`);

test.runIf(isLinux).each([
  ["the student's process", false, "SIGKILL"],
  ["the student's process", false, "SIGTERM"],
  ["the fork server", true, "SIGKILL"],
] as const)("%s, ended between two jobs, costs nothing (%#)", async (_, server, signal) => {
  const folder = temporaryFolder();
  vi.stubEnv("TMPDIR", folder);
  const runner = await openNativeRunner(python, "auto");
  const session = await runner.open(workspace("seen = []"));
  await session.run([steps(["seen.append(1)"])]);
  process.kill(Number(processesIn(folder).find((pid) => isServer(pid) === server)), signal);
  const answers = await session.run([{ ...steps(["seen"]), fresh: undefined }]);
  expect(answers).toEqual([{ steps: [{ value: [1] }] }]);
  await runner.close();
  await isTidy(folder);
});

test.runIf(isLinux)("a process that is killed on every try gives an error, and no answer", async () => {
  const source = "import os\ndef f(): os.kill(os.getpid(), 9)";
  await expect(answersTo(await RUNNERS.native(), source, [steps(["f()"])])).rejects.toThrow(
    "ended from outside (SIGKILL)",
  );
});

test.runIf(isLinux)("a full disk gives an error, even if the student's code catches its own", async () => {
  // Every write to /dev/full fails as on a full disk.
  const source = "import os\ndef f(): os.symlink('/dev/full', '.room')";
  const runner = await openNativeRunner(python, "none");
  await expect(answersTo(runner, source, [steps(["f()"])])).rejects.toThrow(/temporary folder .* is full/);
  await runner.close();
});
