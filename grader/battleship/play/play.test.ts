import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../support/paths.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { sampleFolder } from "../../testing/samples.ts";
import { shipshape } from "../../testing/shipshape.ts";
import { chooseWork } from "./choose-work.ts";

const sample = (path) => join(packageRoot, "submissions", path);

test("with no submission it serves the reference bots, until Ctrl-C", async () => {
  const command = shipshape(["play"], { cwd: packageRoot });
  const [url] = /http\S+/.exec(await once(command.stdout, "data"));
  const page = await (await fetch(url)).text();
  command.kill("SIGINT");
  expect(page).toContain("You against the reference bots");
  expect((await command).exitCode).toBe(0);
});

test("it finds the bots in the current folder, and exits 1 when a simulation meets a bug", async () => {
  const cwd = await sampleFolder("computer-opponent/no-fallback");
  const { stdout, exitCode } = await shipshape(["play", "--simulate", "3"], { cwd });
  expect(stdout).toContain("harder_computer raised IndexError");
  expect(exitCode).toBe(1);
});

test("a path that holds no work is never replaced by the reference", async () => {
  await expect(chooseWork(temporaryFolder(), undefined)).rejects.toThrow("Cannot tell which assignment");
  const work = await chooseWork(temporaryFolder(), "board-ship");
  expect([work.isReference, (await work.read()).modules]).toEqual([false, {}]);
});

test("--simulate is refused where there are no bots", async () => {
  const { stderr, exitCode } = await shipshape(["play", sample("board-ship/correct"), "--simulate", "3"]);
  expect(stderr).toContain("--simulate is for the bots of computer-opponent");
  expect(exitCode).toBe(2);
});

test("an assignment with no game says so", async () => {
  const folder = temporaryFolder({
    "assignment.yaml":
      "format: 1\nid: sums\ntitle: Sums\nfiles: [sums.py]\nsections: [{ id: add, title: add, points: 1 }]",
    "add.yaml": "section: add\ncases: [{ name: adds, steps: [{ run: add(), returns: 0 }] }]",
  });
  const { stderr, exitCode } = await shipshape(["play", "--assignment", folder], { cwd: folder });
  expect(stderr).toContain("sums has no game");
  expect(exitCode).toBe(2);
});
