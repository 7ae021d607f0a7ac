// An assignment that uses the keys for Python steps, programs and the policy's lists, through each pack.

import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { openPage } from "../testing/browser.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { chromiumPath } from "../testing/machine.ts";
import { unzipped } from "../testing/zips.ts";
import { nodeIn, packed } from "./fixtures/packs.ts";

const fixture = (path) => join(import.meta.dirname, "fixtures/every-key", path);
const [ASSIGNMENT, RIGHT, WRONG] = ["assignment", "assignment/solution", "faulty"].map(fixture);
const PUBLIC_CASES = 25;
const SAID = [
  "Your file has no function named sum",
  "with the wrong message",
  "1 <= 7 <= 6",
  "writes to out.csv is not what was expected",
  "wrong exit status",
  "no recursion in factorial",
];

function expectNoHiddenFiles(pack) {
  for (const file of readdirSync(pack, { recursive: true, withFileTypes: true }))
    if (file.isFile() && !file.parentPath.includes("pyodide"))
      expect(readFileSync(join(file.parentPath, file.name), "latin1")).not.toMatch(/zebrafish|narwhal/);
}

describe("every key works in the pack", () => {
  test("student, on the embedded Python", async () => {
    const pack = await packed("student", ASSIGNMENT);
    expectNoHiddenFiles(pack);
    const check = async (work) =>
      (await nodeIn(pack, ["check.mjs", work, "--python", "embedded", "--format", "json"])).stdout;
    const passes = (json) =>
      JSON.parse(json).sections.flatMap(({ cases }) => cases.map(({ status }) => status === "passed"));
    expect(passes(await check(RIGHT))).toEqual(Array(PUBLIC_CASES).fill(true));
    const wrong = await check(WRONG);
    expect(passes(wrong)).toEqual(Array(PUBLIC_CASES).fill(false));
    for (const text of SAID) expect(wrong).toContain(text);
  });

  test("gitlab", async () => {
    const pack = await packed("gitlab", ASSIGNMENT);
    expectNoHiddenFiles(pack);
    const job = () => nodeIn(pack, ["shipshape-checker/gitlab-job.mjs", "--junit", "junit.xml"]);
    expect((await job()).exitCode).toBe(1);
    cpSync(RIGHT, pack, { recursive: true });
    expect((await job()).exitCode).toBe(0);
  });

  test.runIf(process.platform === "linux")("gradescope, with the hidden cases", async () => {
    const zip = await unzipped(readFileSync(await packed("gradescope", ASSIGNMENT)));
    const source = Object.entries(zip).map(([path, content]) => [`source/${path}`, content]);
    const root = temporaryFolder({ ...Object.fromEntries(source), run_autograder: zip.run_autograder });
    cpSync(RIGHT, join(root, "submission"), { recursive: true });
    await execa("bash", [join(root, "run_autograder")], { cwd: root });
    const { score, tests } = JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
    expect([score, tests.length]).toEqual([20, PUBLIC_CASES + 2]);
  });

  test.runIf(chromiumPath)("web", async () => {
    const pack = await packed("web", ASSIGNMENT);
    expectNoHiddenFiles(pack);
    const host = createServer(async ({ url }, response) => {
      response.setHeader("content-type", extname(url) === ".js" ? "text/javascript" : "text/html");
      response.end(await readFile(join(pack, url)).catch(() => ""));
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void host.close());
    const page = await openPage(`http://127.0.0.1:${host.address().port}/index.html`);
    const choose = async (work) => {
      await page.locator("#choose-files:enabled").waitFor({ state: "attached" });
      const files = [join(work, "work.py"), join(work, "prog.py")];
      await page.locator("input[type=file]:not([webkitdirectory])").setInputFiles(files);
    };
    await choose(RIGHT);
    await page.locator(".report", { hasText: "every case that was run passes" }).waitFor();
    await choose(WRONG);
    const report = await page.locator(".report", { hasText: SAID[0] }).textContent();
    for (const text of SAID) expect(report).toContain(text);
  });
});
