// A driver plays several turns by itself. Nothing may tell that from sending each turn.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCase } from "../../../engine/run-case.ts";
import { workspaceOf } from "../../../engine/workspace.ts";
import { locateSubmission } from "../../../intake/locate.ts";
import { loadAssignment } from "../../../library/assignments.ts";
import { RUNNERS } from "../../../runners/fixtures/sessions.ts";
import { toBytes } from "../../../support/files.ts";
import { packageRoot } from "../../../support/paths.ts";
import { judges } from "../registry.ts";

const loaded = await loadAssignment("computer-opponent", judges);
const assignment = { ...loaded, limits: { ...loaded.limits, cpuSeconds: 0.5, outputKilobytes: 256 } };
const [section, testCase] = assignment.sections
  .flatMap((section) => section.cases.map((testCase) => [section, testCase]))
  .find(([, { judge, options }]) => judge === "whole-games" && options.bot === "harder");

/** The model solution, but it prints each history, and does `fault` in its 330th call, in the midst of a game. */
function submissionWith(fault) {
  const read = (name) =>
    readFileSync(`${packageRoot}/cases/computer-opponent/solution/src/${name}.py`, "utf8");
  const wrapper = `
correct, calls = harder_computer, []
def harder_computer(previous_shots):
    print([(square, outcome.name) for square, outcome in previous_shots])
    calls.append(1)
    if len(calls) == 330: ${fault}
    shot = correct(previous_shots)
    previous_shots.clear()
    return shot
`;
  const files = ["computer_placement", "easy_computer", "harder_computer"].map((name) => [
    `src/${name}.py`,
    toBytes(read(name) + (name === "harder_computer" ? wrapper : "")),
  ]);
  return locateSubmission(assignment, "sample", new Map(files));
}

describe.each(["native", "embedded"].filter((name) => name in RUNNERS))("%s", (name) => {
  async function play(fault, seed, isStepwise) {
    const submission = submissionWith(fault);
    const real = await (await RUNNERS[name]()).open(workspaceOf(assignment, submission));
    const trips = [];
    const run = async (jobs) => [...trips[trips.push(await real.run(jobs)) - 1]];
    const context = { assignment, submission, session: { ...real, run }, seed, isStepwise };
    const verdict = await runCase(context, section, testCase);
    await real.close();
    return { verdict, trips: trips.length, steps: trips.flat().flatMap(({ steps }) => steps) };
  }

  test.each([1, 2, 3, 4, 5])(
    "a correct bot is asked the same, in far fewer trips (seed %i)",
    async (seed) => {
      const [alone, together] = [await play("pass", seed, true), await play("pass", seed, false)];
      expect(together.verdict.status).toBe("passed");
      expect(together.steps.at(-1).output).toContain("SUNK");
      expect(together.steps).toEqual(alone.steps);
      expect(together.trips).toBeLessThan(alone.trips / 3);
    },
  );

  test("each turn has the whole of each limit", async () => {
    const fault = "pass\n    if len(calls) > 200: print('.' * 30_000)";
    expect((await play(fault, 1, false)).verdict.status).toBe("passed");
  });

  test.each([
    ["globals().update(harder_computer=3)", "error"],
    ["return previous_shots[0][0]", "failed"],
    ["return [3, 4]", "failed"],
    ["return 8, 0", "failed"],
    ["raise ValueError", "error"],
    ["exit()", "error"],
    ["pass\n    while len(calls) == 330: pass", "timeout"],
  ])("%j fails in the same position", async (fault, status) => {
    const [alone, together] = [await play(fault, 1, true), await play(fault, 1, false)];
    expect(together.verdict.status).toBe(status);
    expect(together.verdict.failure.code.join("\n")).toContain("MISS");
    expect(together.verdict).toEqual(alone.verdict);
  });
});
