import { afterAll, describe, expect, test } from "vitest";
import { toBytes } from "../../support/files.ts";
import { answerOf, steps, valuesOf, workspace } from "./fixtures/sessions.ts";
import { openNodeRunner } from "./node-runner.ts";

const runner = openNodeRunner();
afterAll(() => runner.close());

const values = async (files, lines, options) => valuesOf(await answerOf(runner, files, lines, options));

/** Loads each file in turn in one session, and runs the same lines on it. */
async function eachFile(files, lines, options) {
  const session = await runner.open(workspace(files, options));
  const paths = Object.keys(files).filter((path) => !path.startsWith("lib/"));
  const answers = await session.run(paths.map((path) => steps(path, lines)));
  return Object.fromEntries(paths.map((path, index) => [path, answers[index]]));
}

describe("modules", () => {
  test("every way of writing and importing one gives the same class", async () => {
    const body = "class Box { constructor(n) { this.n = n; } twiceOver() { return this.n * 2; } }";
    const answers = await eachFile(
      {
        "typed.ts":
          "export class Box { constructor(private n: number) {} twice_over(): number { return this.n * 2; } }",
        "esm.mjs": `export ${body}`,
        "default.js": `export default ${body}`,
        "default-object.js": `import { Box as B } from "./lib/box"; export default { Box: B };`,
        "common.cjs": `${body}; module.exports = { Box };`,
        "whole.cjs": `module.exports = ${body}`,
        "unexported.js": body,
        "sloppy.js": "function Box(n) { loose = n; }\nBox.prototype.twiceOver = () => loose * 2;",
        "windows.ts": `\ufeff#!/usr/bin/env node\r\nexport ${body}\r\n// no newline`,
        "swapped.ts": 'export { Box } from "./lib/box.js";',
        "exact.ts": 'export * from "./lib/box.ts";',
        "folder.js": 'exports.Box = require("./lib").Box;',
        "guarded.mjs": `import rl from "node:readline/promises"; import { fileURLToPath } from "url"; export ${body}
          if (process.argv[1] === fileURLToPath(import.meta.url)) await rl.createInterface().question("?");`,
        "guarded.cjs": `${body}; if (require.main === module) process.exit(1);`,
        "lib/box.ts": `export ${body}`,
        "lib/index.js": 'export * from "../lib/./box";',
      },
      ["Box(4).twice_over()"],
    );
    for (const [path, answer] of Object.entries(answers))
      expect(answer, path).toEqual({ steps: [{ value: 8 }] });
  });

  test("every name of a declaration is there, exported or not", async () => {
    const sum = "function sum() { return A + B[1] + C + D; }";
    const answers = await eachFile(
      {
        "lib/list.js":
          "export const A = 1, B = [0, 2],\n  { C = [1, 4].at(1) } = {}\nexport let D, E = D = 8",
        "imported.js": `import { A, B, C, D } from "./lib/list.js"; export { A, D }; ${sum}`,
        "typed.ts": `export const A: number = new Map<1, 2>([[1, 2]]).size, B: [0, 2] = [0, 2], C = 4, D = C * 2; ${sum}`,
        "plain.js": `  const B = [0, 2], A = 1; let [C, D] = [4, 8]; ${sum}`,
      },
      ["[A, D, sum()]"],
    );
    for (const [path, answer] of Object.entries(answers))
      expect(answer, path).toEqual({ steps: [{ value: [1, 8, 15] }] });
  });

  test("provided names are strings, with no file for them and over the student's own copy", async () => {
    const bot = 'import { HIT, Outcome } from "./shot"; export const names = () => [HIT, Outcome.SUNK];';
    const files = {
      "src/bot.ts": bot,
      "own/bot.ts": bot,
      "own/shot.ts": "export enum Outcome { HIT, SUNK }",
    };
    const imports = { "src/shot.py": ["Outcome", "HIT", "SUNK"] };
    const answers = await eachFile(files, ["names()", "[Outcome.HIT, SUNK]"], { imports });
    for (const path of ["src/bot.ts", "own/bot.ts"]) {
      expect(valuesOf(answers[path])).toEqual([
        ["HIT", "SUNK"],
        ["HIT", "SUNK"],
      ]);
    }
  });

  test("a file that does not load is reported at its own line", async () => {
    const answers = await eachFile(
      {
        "syntax.ts": "type A = 1;\n\nlet x = (;",
        "twice.js": "let a;\nlet a;",
        "import.js": '\nimport "./gone.js";',
        "package.js": 'require("lodash");',
        "late.mjs": 'await 1;\nthrow new RangeError("late");',
      },
      ["x"],
    );
    const places = Object.values(answers).map(({ load }) => [load.error.type, load.error.frames.at(-1).line]);
    expect(places).toEqual([
      ["SyntaxError", 3],
      ["SyntaxError", 2],
      ["ModuleNotFoundError", 2],
      ["ModuleNotFoundError", 1],
      ["RangeError", 2],
    ]);
  });
});

test("everyday parts of Node work: a data file by its URL, and util's helpers", async () => {
  const source = `import fs from "node:fs"; import { inspect, isDeepStrictEqual } from "node:util";
    export const data = () => JSON.parse(fs.readFileSync(new URL("../data.json", import.meta.url), "utf8"));
    export const places = () => [import.meta.url, ".", "./b.js"].map((url) => new URL(url, import.meta.url).pathname);
    export const helpers = () => [inspect([1, "a"]), isDeepStrictEqual([1, 2], [1, 2]), isDeepStrictEqual([1], ["1"])];`;
  expect(
    await values({ "src/a.js": source, "data.json": "[7]" }, ["data()", "places()", "helpers()"]),
  ).toEqual([
    [7],
    ["/submission/src/a.js", "/submission/src/", "/submission/src/b.js"],
    ["[ 1, 'a' ]", true, false],
  ]);
});

test("values cross by the JavaScript rules", async () => {
  const source = `export const same = (x) => x; export const own = (x) => x instanceof Array && x.constructor === Array;
    export const odd = () => [undefined, -0, 0.5, NaN, 2n ** 64n, 1e21, new Set([1]), { a: 1 }, new Map([[1, 2]]), new (class Ship {})()];
    export const copy = (x) => { const y = structuredClone(x); y[0].push(9); return [x, y]; };`;
  expect(
    await values({ "a.js": source }, [
      "same((1, [True, None]))",
      "own((1, 2))",
      "odd()",
      "copy([[1]])",
      "x, y = same((3, 4))",
      "[y, x][-1]",
    ]),
  ).toEqual([
    [1, [true, null]],
    true,
    [
      null,
      0,
      { float: "0.5" },
      { float: "nan" },
      { int: "18446744073709551616" },
      { float: "1e+21" },
      { set: [1] },
      { dict: [["a", 1]] },
      { dict: [[1, 2]] },
      { object: "Ship" },
    ],
    [[[1]], [[1, 9]]],
    [3, 4],
    3,
  ]);
});

test("only an error named AssertionError is one, and frames are the student's", async () => {
  const source = `import assert from "node:assert/strict";
interface Gone { line: 2 }
class AssertionError extends Error {}
class OffBoard extends AssertionError {}
export const node = (): void => inner();
function inner() { assert.equal(1, "1"); }
export const named = () => { throw Object.assign(new Error("no"), { name: "AssertionError" }); };
export const derived = () => { throw new OffBoard(); };
export const silent = () => console.assert(false);
export const text = () => { throw "AssertionError"; };`;
  const answer = await answerOf(runner, { "my work (1).ts": source }, [
    "node()",
    "named()",
    "derived()",
    "silent()",
    "text()",
    "nod()",
  ]);
  expect(valuesOf(answer)).toEqual([
    "AssertionError",
    "AssertionError",
    "OffBoard",
    null,
    "Error",
    "NameError",
  ]);
  expect(answer.steps[0].error.frames).toEqual([
    { file: "my work (1).ts", line: 5, function: "node" },
    { file: "my work (1).ts", line: 6, function: "inner" },
  ]);
  expect(answer.steps[2].error.bases).toEqual(["AssertionError"]);
  expect(answer.steps[5].error.missing.available).toContain("node");
});

test("output is kept by step, apart from what loading printed", async () => {
  const source = `console.log("loading"); export function show() {
    console.log("%s=%d", "a", 1, true); console.log(); console.error("x"); process.stdout.write("é");
    process.stdout.write(new Uint8Array([${toBytes("ü")}, 255])); }`;
  expect(await answerOf(runner, { "a.js": source }, ["show()"])).toEqual({
    load: { output: "loading\n" },
    steps: [{ output: "a=1 true\n\néü\ufffd" }],
  });
});

test("objects print as in Node", async () => {
  const source = `class Ship { size = 2 }
    export const show = () => console.log(new Ship(), new Map([[1, [0]]]), new Set(["it's"]), [[]], 2n);`;
  const { steps } = await answerOf(runner, { "a.js": source }, ["show()"]);
  expect(steps).toEqual([{ output: `Ship { size: 2 } Map(1) { 1 => [ 0 ] } Set(1) { "it's" } [ [] ] 2n\n` }]);
});

test("the date follows the seed, and time passes", async () => {
  const source = `const start = Date.now();
export const when = () => [new Date().toISOString().slice(0, 13), Date.now() > start, new Date(5).getTime(), start];`;
  const session = await runner.open(workspace({ "a.js": source }));
  const jobs = [1, 2, 1].map((seed) => steps("a.js", ["when()"], { seed }));
  const [first, other, again] = (await session.run(jobs)).map((answer) => valuesOf(answer)[0]);
  expect([first.slice(0, 3), again]).toEqual([["2026-09-16T12", true, 5], first]);
  expect(other).not.toEqual(first);
});

test("a fresh job has new state and its own seed, and any other goes on", async () => {
  const source = "globalThis.count ??= 0; export const next = () => [++globalThis.count, Math.random()];";
  const session = await runner.open(workspace({ "a.js": source }));
  const jobs = [
    steps("a.js", ["next()"]),
    steps(undefined, ["next()"]),
    steps("a.js", ["next()"]),
    steps("a.js", ["next()"], { seed: 2 }),
  ];
  const [first, second, again, other] = (await session.run(jobs)).map((answer) => valuesOf(answer)[0]);
  expect([first[0], second[0], other[0]]).toEqual([1, 2, 1]);
  expect(again).toEqual(first);
  expect(other[1]).not.toEqual(first[1]);
});

test("calls get their own arguments, end at an exception, and keep their place at a stop", async () => {
  const source =
    "export function takeLast(xs) { while (xs[0] === 9); if (!xs.length) throw new Error(); return xs.pop(); }";
  const session = await runner.open(workspace({ "a.js": source }));
  const calls = (...args) => ({
    kind: "calls",
    fresh: { file: "a.js", seed: 1 },
    cpuSeconds: 0.05,
    function: "take_last",
    args,
    times: 2,
  });
  const [raised, stopped, ...rest] = await session.run([
    calls([[1, 2]], [[]], [[3]]),
    calls([[4]], [[9]]),
    calls([[5]]),
  ]);
  expect(valuesOf(raised)).toEqual([2, 2, "Error"]);
  expect(stopped).toEqual({ steps: [{ value: 4 }, { value: 4 }], stop: { reason: "cpu", during: "step" } });
  expect(rest).toEqual([]);
  expect(valuesOf((await session.run([calls([[5]])]))[0])).toEqual([5, 5]);
});

test("input at import is a stop during loading, with its line", async () => {
  const answer = await answerOf(runner, { "a.js": '\nprompt("Size?");' }, ["x"]);
  expect(answer.stop).toMatchObject({
    reason: "input",
    during: "load",
    frames: [{ line: 2, function: "<module>" }],
  });
});
