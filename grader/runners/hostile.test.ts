import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gradeWork } from "../library/grade-work.ts";
import { prepareWork } from "../library/prepare-work.ts";
import type { Result } from "../model/result.ts";
import { renderResult } from "../reports/render.ts";
import { packageRoot } from "../support/paths.ts";
import { hasPython } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";
import { RUNNERS } from "./fixtures/sessions.ts";

const FOLDER = join(packageRoot, "submissions/hostile");
const ASSIGNMENT = join(FOLDER, "assignment");

/** The reason for the one case that each sample fails. */
const FAILS: Record<string, RegExp> = {
  "endless-loop": /CPU time limit of 0.1 s/,
  "endless-loop-in-except": /CPU time limit/,
  "endless-loop-in-builtin": /CPU time limit/,
  "switches-timer-off": /CPU time limit/,
  "endless-sleep": /kept sleeping and never finished/,
  "endless-printing": /output limit of 16 KB/,
  "endless-printing-in-except": /output limit/,
  "runaway-memory": /memory limit of 48 MB/,
  "runaway-recursion": /raised RecursionError/,
  // Which comes first depends on how the version of Python keeps its stack.
  "recursion-without-limit": /memory limit|CPU time limit|crashed the interpreter|RecursionError/,
  "calls-input": /called input\(\)/,
  "input-in-except": /called input\(\)/,
  "sys-exit": /ended the whole program \(sys.exit\(0\)\)/,
  "os-exit": /ended the whole program \(os._exit\(0\)\)/,
  "interpreter-crash": /crashed the interpreter/,
  "not-utf8": /did not print what was expected/,
  "terminal-escapes": /did not print what was expected/,
  "closed-stdout": /closed sys.stdout/,
  "replaced-stdout": /replaced sys.stdout/,
  "value-contains-itself": /it contains itself/,
  "value-too-large": /size limit of 1000/,
  "value-too-deep": /depth limit of 50/,
  "hanging-error-message": /raised Stubborn/,
  "protocol-lookalike": /returned the wrong value/,
  "always-equal": /returned the wrong value/,
  "fake-assertion-error": /must raise AssertionError/,
};

/** Escapes and bad bytes are shown as text. */
const SHOWS: Record<string, string> = { "terminal-escapes": "\\x1b[2J", "not-utf8": "re\ufffddy" };

const PASSES = [
  "edits-provided-file",
  "leaves-files",
  "leaves-thread",
  "patches-builtins",
  "patches-random",
  "reaches-outside",
  "shadows-standard-modules",
];

// The driver is the same without fork, so only what its host does is tried again. Not a loop inside C,
// which takes many seconds to end there, nor a thread, which stays.
const WITHOUT_FORK = [
  "endless-loop-in-except",
  "endless-sleep",
  "endless-printing-in-except",
  "runaway-memory",
  "os-exit",
  "interpreter-crash",
  "protocol-lookalike",
  "leaves-files",
];

/** Only the clock that a sample is about stays short, so that a busy machine trips no other. */
function clocksFor(sample: string) {
  return { cpuSeconds: FAILS[sample]?.source.includes("CPU") ? 0.1 : 10, wallSeconds: 60 };
}

const failuresOf = (result: Result) =>
  result.sections.flatMap(({ id, cases }) =>
    cases.flatMap(({ failure }) => (failure ? [{ id, ...failure }] : [])),
  );

test("every sample is listed here", () => {
  expect(readdirSync(FOLDER).sort()).toEqual([...Object.keys(FAILS), ...PASSES, "assignment"].sort());
});

describe.each(Object.keys(RUNNERS))("%s", (name) => {
  const applies = (sample: string) => name !== "native without fork" || WITHOUT_FORK.includes(sample);

  async function grade(sample: string) {
    const { assignment, submission } = await prepareWork(join(FOLDER, sample), { assignment: ASSIGNMENT });
    const limits = { ...assignment.limits, ...clocksFor(sample) };
    const work = { assignment: { ...assignment, limits }, submission };
    return gradeWork(work, await RUNNERS[name](), { mends: "never" });
  }

  test.each(Object.keys(FAILS).filter(applies))(
    "%s fails one case, and the report says why",
    async (sample) => {
      const result = await grade(sample);
      expect(failuresOf(result)).toMatchObject([
        { id: "touched", reason: expect.stringMatching(FAILS[sample]) },
      ]);
      expect(result.score).toBe(75);
      expect(JSON.stringify(result).length).toBeLessThan(10_000);
      const report = renderResult(result, "text", { color: false });
      expect(report).toContain(SHOWS[sample] ?? "75");
      // biome-ignore lint/suspicious/noControlCharactersInRegex: the report must hold none
      expect(report).not.toMatch(/[\0\x07\x1b]/);
    },
  );

  test.each(PASSES.filter(applies))("%s changes no verdict", async (sample) => {
    const result = await grade(sample);
    expect(failuresOf(result)).toEqual([]);
    expect(result.score).toBe(100);
  });
});

test.skipIf(!hasPython)("the instructor's environment and current folder change no verdict", async () => {
  const sample = join(FOLDER, "shadows-standard-modules");
  const env = {
    PYTHONOPTIMIZE: "2",
    PYTHONHASHSEED: "random",
    PYTHONIOENCODING: "ascii",
    PYTHONPATH: sample,
    PYTHONWARNINGS: "error",
    PYTHONINSPECT: "1",
    LC_ALL: "tr_TR.ISO-8859-9",
  };
  const args = ["check", "--assignment", ASSIGNMENT, "--format", "json", "--python", "python3"];
  const { stdout } = await shipshape(args, { cwd: sample, env });
  expect(JSON.parse(String(stdout))).toMatchObject({ score: 100, runtime: { name: "python" } });
});
