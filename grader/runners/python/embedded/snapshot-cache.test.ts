import { chmodSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { temporaryFolder } from "../../../testing/folders.ts";
import { answersTo, steps, valuesOf, workspace } from "../../fixtures/sessions.ts";
import { openEmbeddedRunner } from "./embedded-runner.ts";
import { snapshotCache } from "./snapshot-cache.ts";

const SNAPSHOT = Buffer.from("memory ".repeat(100));
let folder: string;
let program: string;
const cache = () => snapshotCache(() => [program]);
const stored = () => readdirSync(folder).map((name) => join(folder, name));

beforeEach(() => {
  const home = temporaryFolder({ "program.js": "one" });
  vi.stubEnv("XDG_CACHE_HOME", home);
  [folder, program] = [join(home, "shipshape"), join(home, "program.js")];
});
afterEach(() => vi.unstubAllEnvs());

test("a snapshot serves only the programs that made it", async () => {
  await cache().write(SNAPSHOT);
  expect(await cache().read()).toEqual(SNAPSHOT);
  writeFileSync(program, "two");
  expect(await cache().read()).toBeUndefined();
});

test("a damaged snapshot is made anew", async () => {
  async function answer() {
    const runner = openEmbeddedRunner();
    const answers = await answersTo(runner, "one = 1", [steps(["one"])]).finally(() => runner.close());
    return valuesOf(answers[0]);
  }
  await answer();
  const packed = readFileSync(stored()[0]);
  const flipped = packed.with(-6, ~packed.at(-6));
  for (const damaged of [packed.subarray(0, -1), flipped]) {
    writeFileSync(stored()[0], damaged);
    expect(await answer()).toEqual([1]);
    expect(gunzipSync(readFileSync(stored()[0])).length).toBeGreaterThan(packed.length);
  }
});

test.runIf(process.getuid)("a folder that others can write to is not used", async () => {
  await cache().write(SNAPSHOT);
  chmodSync(folder, 0o777);
  expect(await cache().read()).toBeUndefined();
});

test("a folder that depends on the current one is not used", async () => {
  await cache().write(SNAPSHOT);
  vi.stubEnv("XDG_CACHE_HOME", relative(".", join(folder, "..")));
  expect(await cache().read()).toBeUndefined();
});

test("only the eight that were last used are kept", async () => {
  await cache().write(SNAPSHOT);
  for (let version = 0; version < 10; version++) {
    for (const path of stored()) utimesSync(path, 0, statSync(path).mtimeMs / 1000 - 60);
    expect(await cache().read()).toEqual(SNAPSHOT);
    await cache().write(SNAPSHOT, String(version));
  }
  expect(stored()).toHaveLength(8);
});

test("a second run starts from the first one's snapshot, which holds nothing of its student", async () => {
  const source =
    "import json, math\ndef look():\n    json.JSONDecoder.left = 'a secret'\n    return math.__doc__";
  async function look() {
    const runner = openEmbeddedRunner();
    const answers = await answersTo(runner, source, [steps(["look()"])]).finally(() => runner.close());
    return valuesOf(answers[0])?.[0];
  }
  expect(await look()).toContain("mathematical functions");
  const memory = gunzipSync(readFileSync(stored()[0])).toString("latin1");
  expect(memory.includes("a secret")).toBe(false);

  const marked = memory.replaceAll("mathematical functions", "MATHEMATICAL FUNCTIONS");
  writeFileSync(stored()[0], gzipSync(Buffer.from(marked, "latin1"), { level: 1 }));
  expect(await look()).toContain("MATHEMATICAL FUNCTIONS");
});

test("what submissions have in common is kept beside the bare snapshot, and serves no other assignment", async () => {
  const runner = openEmbeddedRunner();
  const source =
    "import gc\ndef holds(a, b):\n    gc.unfreeze()\n    return any(a + b in it for it in gc.get_objects() if type(it) is dict)";
  async function holds(common) {
    const session = await runner.open({ ...workspace(source), common });
    return valuesOf((await session.run([steps(["holds('first', '()')"], { cpuSeconds: 10 })]))[0]);
  }
  const [first, second] = ["first", "second"].map((name) => ({ digest: name, steps: [`${name}()`, "("] }));
  const seen = [];
  for (const common of [first, first, second, first]) seen.push(...(await holds(common)));
  await runner.close();
  expect(seen).toEqual([true, true, false, true]);
  expect(stored().map((path) => path.replace(/.*-/, ""))).toEqual(["bare.gz", "first.gz", "second.gz"]);
});
