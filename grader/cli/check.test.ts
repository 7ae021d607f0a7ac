import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { shipshape } from "../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { scrollNote, wantsColor } from "./terminal.ts";

const tiny = temporaryFolder({
  "assignment.yaml": TINY_MANIFEST,
  "a.yaml": oneCase("- run: f()\n  returns: 1"),
});
const work = (value: number) => `def f():\n    return ${value}\n`;
const inRepository = { cwd: packageRoot };

test.each(["board-ship", "computer-opponent"])("the reference scores 100 in %s", async (id) => {
  const run = await shipshape(["check", "reference", "--assignment", id, "--format", "json"], inRepository);
  expect(JSON.parse(String(run.stdout))).toMatchObject({
    score: 100,
    maxScore: 100,
    runtime: { name: "node" },
  });
  expect(run.exitCode).toBe(0);
});

test("with no arguments it checks the current folder, and tells the assignment from the files", async () => {
  const cwd = join(packageRoot, "submissions/board-ship/two-bugs");
  const { stdout, exitCode } = await shipshape(["check"], { cwd, env: { FORCE_COLOR: undefined } });
  expect(stdout).toContain("Board.add_ship");
  expect(stdout).not.toContain("\x1b");
  expect(exitCode).toBe(1);
});

test("work for the other assignment is named as such", async () => {
  const args = [
    "check",
    "submissions/board-ship/correct",
    "--assignment",
    "computer-opponent",
    "--format",
    "json",
  ];
  const { stdout, exitCode } = await shipshape(args, inRepository);
  expect([stdout, exitCode]).toEqual([expect.stringContaining("look like work for board-ship"), 1]);
});

test.each([
  [["--assignment", "boardship"], 'Did you mean "board-ship"?'],
  [["--assignment", tiny, "--section", "onyl"], 'Did you mean "only"?'],
  [["--assignment", tiny, "--python", "no-such-python"], "no-such-python"],
  [["--assignment", tiny, "--output", "work.py"], "over a program"],
  [["--seed", "-1"], "whole number"],
  [["absent"], "no file or folder absent"],
  [[], "Cannot tell which assignment"],
  [[], "board-ship-design  is marked by hand"],
])("%j is the command's fault", async (args, message) => {
  const { stderr, stdout, exitCode } = await shipshape(["check", ...args], {
    cwd: temporaryFolder({ "work.py": work(1) }),
  });
  expect([stderr, stdout, exitCode]).toEqual([expect.stringContaining(message), "", 2]);
});

test("a broken case file gives its place and fix, and no grade", async () => {
  const cwd = temporaryFolder({
    "work.py": work(1),
    "hw/assignment.yaml": TINY_MANIFEST,
    "hw/a.yaml": oneCase("- run: f()\n  retrns: 1"),
  });
  const { stderr, stdout, exitCode } = await shipshape(["check", "work.py", "--assignment", "hw"], { cwd });
  expect(stderr).toContain('hw/a.yaml:6:9: Unknown key "retrns".\n  Fix: Did you mean "returns"?');
  expect([stdout, exitCode]).toEqual(["", 2]);
});

test("--output writes the report to a file", async () => {
  const cwd = temporaryFolder({ "work.py": work(2) });
  const run = await shipshape(["check", "--assignment", tiny, "--format", "json", "--output", "out/r.json"], {
    cwd,
  });
  expect([run.stdout, run.exitCode]).toEqual(["", 1]);
  expect(JSON.parse(readFileSync(join(cwd, "out/r.json"), "utf8")).score).toBe(0);
});

test("--watch checks again after each save, also one that replaces the file", async () => {
  const cwd = temporaryFolder({ "work.py": work(2) });
  const watcher = shipshape(["check", "--assignment", tiny, "--watch", "--format", "json"], { cwd });
  let output = "";
  watcher.stdout?.on("data", (chunk) => {
    output += chunk;
  });
  const scores = () => [...output.matchAll(/"caseScore": ?(\d+)/g)].map(([, score]) => Number(score));
  try {
    await vi.waitFor(() => expect(scores()).toEqual([0]), 60_000);
    writeFileSync(join(cwd, ".work.swap"), work(1));
    renameSync(join(cwd, ".work.swap"), join(cwd, "work.py"));
    await vi.waitFor(() => expect(scores()).toEqual([0, 10]), 60_000);
  } finally {
    watcher.kill("SIGINT");
    await watcher;
  }
});

test.each([
  [true, {}, true],
  [true, { NO_COLOR: "1", FORCE_COLOR: "1" }, false],
  [true, { TERM: "dumb" }, false],
  [false, { CI: "true" }, false],
  [false, { FORCE_COLOR: "1" }, true],
])("on a terminal: %s, with %j, colour is %s", (isTTY, env, expected) => {
  expect(wantsColor({ isTTY }, env)).toBe(expected);
});

test.each([
  [24, "Score: 7.5 / 10. Scroll up for the start of the report.\n"],
  [50, ""],
  [undefined, ""],
])("under a report of 30 lines, a terminal of %s rows gets %j", (rows, note) => {
  expect(scrollNote({ score: 7.5, maxScore: 10 }, "line\n".repeat(30), rows)).toBe(note);
});
