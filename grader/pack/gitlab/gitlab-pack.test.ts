import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { writeSample } from "../../../submissions/samples.ts";
import { init } from "../../authoring/init.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { shipshape } from "../../testing/shipshape.ts";
import { nodeIn, packed, TINY, TINY_WITH_POLICY } from "../fixtures/packs.ts";

const jobsOf = (repository) => parse(readFileSync(join(repository, ".gitlab-ci.yml"), "utf8"));

async function runJob(repository, { script, artifacts }, ...flags) {
  const report = join(repository, artifacts.reports.junit);
  rmSync(report, { force: true });
  const { exitCode, stdout } = await nodeIn(repository, [...script[0].split(" ").slice(1), ...flags]);
  const { testsuites } = new XMLParser({ ignoreAttributes: false }).parse(readFileSync(report, "utf8"));
  return { exitCode, stdout, red: Number(testsuites["@_failures"]) + Number(testsuites["@_errors"]) };
}

test("the jobs, check.mjs and `grade` give the same letter", async () => {
  const [course, assignment] = [temporaryFolder(), temporaryFolder()];
  await init(assignment, "computer-opponent");
  appendFileSync(join(assignment, "assignment.yaml"), "mends: off\n");
  const repository = await writeSample(
    "computer-opponent/correct",
    await packed("gitlab", assignment, { out: join(course, "one") }),
  );
  expect(readFileSync(join(repository, "HOW-TO-CHECK.md"), "utf8")).toContain("Play against my bots");
  appendFileSync(join(repository, "src/harder_computer.py"), "\ndef broken(:\n");
  const jobs = jobsOf(repository);
  expect(Object.keys(jobs)).toEqual(["tier D", "tier B", "tier A"]);
  expect(jobs["tier A"].artifacts.when).toBe("always");

  expect(await runJob(repository, jobs["tier D"])).toMatchObject({
    exitCode: 0,
    red: 0,
    stdout: expect.stringContaining("Letter: D"),
  });
  const above = await runJob(repository, jobs["tier B"]);
  expect(above).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("syntax error") });
  expect(above.red).toBeGreaterThan(0);

  expect(JSON.parse((await nodeIn(repository, ["check.mjs", "--format", "json"])).stdout).letter).toBe("D");
  await writeSample("computer-opponent/correct", join(course, "two"));
  const out = temporaryFolder();
  await shipshape(["grade", course, "--assignment", assignment, "--out", out, "--jobs", "1"]);
  const letterOf = (id) => JSON.parse(readFileSync(join(out, `results/${id}.json`), "utf8")).letter;
  expect(["one", "two"].map(letterOf)).toEqual(["D", "A"]);
});

test("a banned feature fails even the lowest job, unless it is waived", async () => {
  const repository = await packed("gitlab", temporaryFolder(TINY_WITH_POLICY));
  appendFileSync(join(repository, "work.py"), `${TINY["solution/work.py"]}SPARE = 1 if True else 2\n`);
  const jobs = jobsOf(repository);
  expect(await runJob(repository, jobs["tier D"])).toMatchObject({ exitCode: 1, red: 1 });
  expect(await runJob(repository, jobs["tier D"], "--waive", "ternary")).toMatchObject({
    exitCode: 0,
    red: 0,
  });
});

test("an assignment without tiers has one job", async () => {
  const repository = await packed("gitlab", temporaryFolder(TINY));
  appendFileSync(join(repository, "work.py"), TINY["solution/work.py"]);
  const jobs = jobsOf(repository);
  expect(Object.keys(jobs)).toEqual(["all cases"]);
  expect(await runJob(repository, jobs["all cases"])).toMatchObject({ exitCode: 0, red: 0 });
});

test("no job passes while `grade` would hold the score", async () => {
  const repository = await packed("gitlab", temporaryFolder(TINY_WITH_POLICY));
  writeFileSync(join(repository, "work.ts"), 'export function greet() { console.log(1 ? "hello" : ""); }');
  expect(await runJob(repository, jobsOf(repository)["tier D"])).toMatchObject({
    exitCode: 1,
    red: 1,
    stdout: expect.stringMatching(/staff\s+decide/),
  });
});
