import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { sampleFolder } from "../testing/samples.ts";
import { shipshape } from "../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";

const guide = readFileSync(join(packageRoot, "docs/tas.md"), "utf8");

test("generate --against writes the case that the TA guide shows", async () => {
  const out = join(temporaryFolder(), "found.yaml");
  const sample = await sampleFolder("board-ship/two-bugs");
  const flags = ["--against", sample, "--section", "has-been-used", "--out", out];
  const { stdout, exitCode } = await shipshape(["cases", "generate", "board-ship", ...flags]);
  expect(exitCode).toBe(0);
  expect(guide).toContain(String(stdout).replace(out, "has-been-used-found.yaml"));
  expect(guide).toContain(readFileSync(out, "utf8").split("cases:\n")[1]);
});

test("tree prints the tree that the page on judges shows", async () => {
  const flags = ["--fleet", "[[(0, 0), (1, 0)]]", "--first", "(0, 0)", "--out", "-"];
  const { stdout } = await shipshape(["cases", "tree", "--assignment", "computer-opponent", ...flags]);
  const page = readFileSync(join(packageRoot, "docs/judges.md"), "utf8");
  expect(stdout).toContain(/ {6}tree:\n[^`]+/.exec(page)?.[0].trimEnd());
});

test("record --dry-run shows the diff and writes nothing", async () => {
  const cases = oneCase("- run: one()");
  const files = {
    "assignment.yaml": TINY_MANIFEST,
    "a.yaml": cases,
    "solution/work.py": "def one():\n    return 1\n",
  };
  const folder = temporaryFolder(files);
  expect((await shipshape(["cases", "record", folder, "--dry-run"])).stdout).toContain("+        returns: 1");
  expect(readFileSync(join(folder, "a.yaml"), "utf8")).toBe(cases);
});

test("outside an assignment's folder, a command says how to name one", async () => {
  const { stderr, exitCode } = await shipshape(["cases", "validate"], { cwd: temporaryFolder() });
  expect(exitCode).toBe(2);
  expect(stderr).toContain("Name an assignment's folder, or one of: board-ship");
});
