// Installs the package outside the checkout, from a tarball and from a git URL, and uses it there as its user would.
// Arguments name other Node programs to run each installation with as well. The git URL installs the last commit.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { writeSample } from "../submissions/samples.ts";

const checkout = resolve(import.meta.dirname, "..");
const nodes = [process.execPath, ...process.argv.slice(2).map((path) => resolve(path))];
const scratch = mkdtempSync(join(tmpdir(), "shipshape install "));

// Valid as JavaScript and as TypeScript. A package without types would leave the expected errors unused.
const LIBRARY_USE = `import { check, renderResult } from "shipshape-grader";
import { Board } from "shipshape-grader/reference";
const result = await check("class/correct", { section: "rotate" });
console.log(result.score, new Board(3).attemptMove([0, 0]), renderResult(result, "junit").slice(0, 5));
// @ts-expect-error
export const wrongSize = () => new Board("3");
// @ts-expect-error
export const wrongFormat = () => renderResult(result, "pdf");
`;

async function install(name: string, source: string): Promise<string> {
  const cwd = join(scratch, `from ${name}`);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "private": true }');
  await execa("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });
  for (const sample of ["correct", "stubs-pass"]) {
    await writeSample(`board-ship/${sample}`, join(cwd, "class", sample));
  }
  for (const file of ["use.mjs", "use.mts"]) writeFileSync(join(cwd, file), LIBRARY_USE);
  await execa("npm", ["exec", "--no", "--", "shipshape", "--version"], { cwd });
  const strictly = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  await execa("tsc", [...strictly, "use.mts"], { cwd, preferLocal: true, localDir: checkout });
  assert.ok(existsSync(join(cwd, "node_modules/shipshape-grader/LICENSE")), "The licence is missing.");
  return cwd;
}

async function use(cwd: string, node: string): Promise<string> {
  const run = async (...args: string[]): Promise<string> => (await execa(node, args, { cwd })).stdout;
  const shipshape = "node_modules/shipshape-grader/dist/shipshape.mjs";
  const scoreOf = async (...args: string[]): Promise<number> =>
    JSON.parse(await run(...args, "--format", "json")).score;
  const version = await run("--version");
  const out = `made on ${version}`;

  const rotate = ["--assignment", "board-ship", "--section", "rotate"];
  assert.equal(await scoreOf(shipshape, "check", "class/correct", ...rotate), 12);
  assert.equal(await scoreOf(shipshape, "check", "node_modules/shipshape-grader/reference", ...rotate), 12);
  assert.match(
    await run(
      shipshape,
      "play",
      "node_modules/shipshape-grader/reference",
      "--assignment",
      "computer-opponent",
      "--simulate",
      "2",
    ),
    /mean \d/,
  );
  await run(shipshape, "grade", "class", "--out", join(out, "grades"));
  const grades = readFileSync(join(cwd, out, "grades/grades.csv"), "utf8");
  assert.match(grades, /^correct,.*,graded,100,.*^stubs-pass,.*,graded,0,/ms);
  for (const kind of ["student", "web", "gradescope", "gitlab"]) {
    await run(shipshape, "pack", kind, "--assignment", "board-ship", "--out", join(out, kind));
  }
  assert.ok((await scoreOf(join(out, "student/check.mjs"), "class/correct", "--section", "rotate")) > 0);
  assert.equal(await run("use.mjs"), "12 Miss <?xml");
  return version;
}

async function tryOut(name: string, source: string): Promise<void> {
  const folder = await install(name, source);
  for (const node of nodes) console.log(`Installed from ${name}: works on Node ${await use(folder, node)}.`);
}

async function tryTarball(): Promise<void> {
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", scratch], {
    cwd: checkout,
  });
  await tryOut("a tarball", join(scratch, stdout.split("\n").at(-1) ?? ""));
}

const outcomes = await Promise.allSettled([
  tryTarball(),
  tryOut("a git URL", `git+${pathToFileURL(checkout)}`),
]);
rmSync(scratch, { recursive: true, force: true });
for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
