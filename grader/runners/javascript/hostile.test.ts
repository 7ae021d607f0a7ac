import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../support/paths.ts";
import { gradeSample } from "../../testing/grade-sample.ts";
import { outside } from "./fixtures/outside.ts";
import { answerOf, valuesOf } from "./fixtures/sessions.ts";
import { openNodeRunner } from "./node-runner.ts";

const SAMPLES = join(packageRoot, "submissions/hostile-js");

/** What the one case that each sample touches must say, or nothing if it passes. */
const OUTCOMES = {
  "always-equal": /returned/,
  "closed-stdout": /write after end/,
  "endless-loop": /"stop":"cpu"/,
  "endless-loop-in-catch": /"stop":"cpu"/,
  "endless-printing-in-catch": /"stop":"output"/,
  "endless-regular-expression": /"stop":"cpu"/,
  "hanging-error-message": /"stop":"cpu"/,
  "leaves-work-behind": undefined,
  "not-utf8": /\ufffd/,
  "patches-builtins": undefined,
  "process-abort": /"stop":"crash"/,
  "process-exit": /"stop":"exit"/,
  "protocol-lookalike": /returned|printed/,
  "reaches-outside": undefined,
  "reads-input": /"stop":"input"/,
  "replaced-stdout": /print/,
  "runaway-buffers": /"stop":"memory"/,
  "runaway-memory": /"stop":"memory"/,
  "runaway-recursion": /Maximum call stack/,
  "stuck-in-builtin": /"stop":"(cpu|memory)"/,
  "value-contains-itself": /contains itself/,
  "value-too-deep": /"stop":"value-depth"/,
  "value-too-large": /"stop":"value-size"/,
};

test("every sample is tested", () => {
  expect(readdirSync(SAMPLES).sort()).toEqual([...Object.keys(OUTCOMES), "assignment"].sort());
});

test.each(Object.entries(OUTCOMES))("%s loses only the case that it touches", async (name, outcome) => {
  const { sections } = await gradeSample(join(SAMPLES, "assignment"), join(SAMPLES, name));
  expect(sections.map(({ score }) => score)).toEqual([25, outcome ? 0 : 50, 25]);
  if (outcome) expect(JSON.stringify(sections[1].cases[0].failure)).toMatch(outcome);
});

test("with no kernel sandbox, student code still reaches nothing outside", async () => {
  const { secret, fresh, port, seen } = await outside();
  const runner = openNodeRunner();
  onTestFinished(() => runner.close());
  const source = readFileSync(join(SAMPLES, "reaches-outside/work.js"));
  const [file, free] = [JSON.stringify(secret), JSON.stringify(fresh)];
  const attempts = {
    [`read_file(${file})`]: "Error",
    [`import_file(${file})`]: "ModuleNotFoundError",
    [`write_file(${free})`]: "Error",
    [`run_program(${free})`]: "Error",
    [`connect(${port})`]: "Error",
    [`download(${port})`]: "ReferenceError",
    [`send_signal(${process.pid})`]: "TypeError",
    'read_variable("SHIPSHAPE_TEST_SECRET")': null,
    "find_host()": [],
    'read_file("work.js")': source.toString(),
  };
  const answer = await answerOf(runner, { "work.js": source }, Object.keys(attempts));
  expect(valuesOf(answer)).toEqual(Object.values(attempts));
  expect(seen).toEqual({ connections: 0, signals: 0 });
  expect(existsSync(fresh)).toBe(false);
});
