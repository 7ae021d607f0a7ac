import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { builtFile } from "../../../support/paths.ts";
import { temporaryFolder } from "../../../testing/folders.ts";
import { outside } from "../../javascript/fixtures/outside.ts";
import { steps, valuesOf, workspace } from "../../javascript/fixtures/sessions.ts";
import { openNodeRunner } from "../../javascript/node-runner.ts";
import { JAVASCRIPT_PROGRAMS } from "../built-programs.ts";
import { childBackend } from "./child-backend.ts";
import { childCommand } from "./child-command.ts";

const margin = { scale: 1, seconds: 0, megabytes: 32, pollMilliseconds: 10 };
const SPIN = {
  "a.js": "export const one = () => 1; export function spin() { for (let n = 0; n < 1e11; n++); }",
};

test("a thread that got out of its realm could still not use files, programs, threads or variables", async () => {
  const { secret, fresh } = await outside();
  // This stands in for the thread's program, so it has all of Node at hand.
  const folder = temporaryFolder({
    "escaped.mjs": `import fs from "node:fs"; import { execSync } from "node:child_process";
      import { parentPort, Worker } from "node:worker_threads";
      const attempts = [() => fs.readFileSync(${JSON.stringify(secret)}), () => fs.writeFileSync(${JSON.stringify(fresh)}, ""),
        () => execSync("exit"), () => new Worker(new URL(import.meta.url)), () => eval("1")];
      const codes = attempts.map((attempt) => { try { attempt(); } catch (error) { return error.code ?? error.name; } });
      parentPort.on("message", () => parentPort.postMessage({ runtime: { codes, variables: process.env.SHIPSHAPE_TEST_SECRET } }));`,
  });
  const runner = childBackend(() => ({ program: join(folder, "escaped.mjs"), files: {}, margin }), {});
  onTestFinished(() => runner.close());
  const { runtime, isolation } = await runner.load(workspace(SPIN), false);
  expect(runtime).toEqual({ codes: [...Array(4).fill("ERR_ACCESS_DENIED"), "EvalError"] });
  expect(isolation).toEqual({ level: "runtime", mechanisms: ["realm", "node-permissions"] });
  expect(existsSync(fresh)).toBe(false);
});

test("a child in a folder with spaces runs, and ends in mid-loop when its grader is gone", async () => {
  const folder = temporaryFolder();
  for (const name of Object.values(JAVASCRIPT_PROGRAMS)) cpSync(builtFile(name), join(folder, name));
  const [program, realm] = [
    join(folder, JAVASCRIPT_PROGRAMS.thread),
    join(folder, JAVASCRIPT_PROGRAMS.realm),
  ];
  const [file, ...args] = childCommand({ program, files: { realm }, margin }).command;
  const child = execa(file, args, { reject: false, ipc: true });
  await child.sendMessage({ workspace: workspace(SPIN), isAgain: false });
  expect(await child.getOneMessage()).toMatchObject({ runtime: { name: "node" } });
  const jobs = Buffer.from(JSON.stringify([steps("a.js", ["spin()"], { cpuSeconds: 1000 })]));
  await child.sendMessage({ jobs, count: 1, longestSeconds: 1000, isFresh: true });
  child.disconnect();
  expect((await child).ipcOutput).toHaveLength(1);
});

test.skipIf(process.platform === "win32")(
  "a child that is killed from outside costs the student nothing",
  async () => {
    const record = join(temporaryFolder(), "pid");
    const launcher = async (command) => ["/bin/sh", "-c", 'echo $$ > "$0"; exec "$@"', record, ...command];
    const runner = openNodeRunner({ launchers: [launcher] });
    const session = await runner.open(workspace(SPIN));
    const pid = () => Number(readFileSync(record, "utf8"));
    process.kill(pid(), "SIGKILL");
    const answers = await session.run([steps("a.js", ["one()"]), steps("a.js", ["one()"])]);
    expect(answers.map(valuesOf)).toEqual([[1], [1]]);
    await runner.close();
    await vi.waitFor(() => expect(() => process.kill(pid(), 0)).toThrow(), { timeout: 120_000 });
  },
);

test("a Node that cannot start under its launcher runs without, and says so", async () => {
  const runner = openNodeRunner({ launchers: [async () => [process.execPath, "--eval", "process.exit(1)"]] });
  onTestFinished(() => runner.close());
  const session = await runner.open(workspace(SPIN));
  expect(session.isolation.level).toBe("runtime");
  expect((await session.run([steps("a.js", ["one()"])])).map(valuesOf)).toEqual([[1]]);
});
