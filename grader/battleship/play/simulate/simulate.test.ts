import { expect, test } from "vitest";
import { failureText } from "../../../reports/text/failure-text.ts";
import { offerIn, solutionWith, stageFor, tryOffer } from "../testing/stages.ts";
import { histograms } from "./histograms.ts";
import { simulate } from "./simulate.ts";

const ID = "computer-opponent";

async function run(path, games, seed = 1) {
  const student = path && (await (await stageFor(ID, path, seed)).load());
  const parts = [];
  const isSound = await simulate({ games, seed, student, color: false, write: (text) => parts.push(text) });
  const output = parts.join("");
  const means = (name) =>
    [...output.matchAll(new RegExp(`${name}: mean ([\\d.]+)`, "g"))].map(([, mean]) => Number(mean));
  return { isSound, output, yours: means("yours"), reference: means("reference") };
}

test("correct bots and the reference's need about 61.3 and 41.6 shots", async () => {
  const { isSound, yours, reference } = await run(`cases/${ID}/solution`, 150);
  expect(isSound).toBe(true);
  // Four standard errors, from the spreads of 3.0 and 8.5.
  for (const [easy, harder] of [yours, reference]) {
    expect(Math.abs(easy - 61.3)).toBeLessThan(1);
    expect(Math.abs(harder - 41.6)).toBeLessThan(2.8);
  }
});

test("the seed alone decides the figures", async () => {
  const path = `cases/${ID}/solution`;
  const first = await run(path, 5, 7);
  expect((await run(path, 5, 7)).output).toBe(first.output);
  expect((await run(path, 5, 8)).yours).not.toEqual(first.yours);
  expect(await run(undefined, 5, 7)).toMatchObject({ yours: [], reference: first.reference });
});

test("forbidden shots are counted while the games go on, and the first becomes a case", async () => {
  const path = `submissions/${ID}/sunk-as-hit`;
  const { isSound, output, yours } = await run(path, 10);
  expect([isSound, yours.length]).toEqual([false, 2]);
  expect(output).toMatch(/made \d+ shots that the handout does not allow/);
  const { submission, model } = await tryOffer(ID, offerIn(output), path);
  expect([submission.status, model.status]).toEqual(["failed", "passed"]);
});

test.each([
  ["a crash", "1 / 0", "error"],
  ["a repeated shot", "previous_shots[0][0]", "failed"],
])("%s in one game ends that bot's games, and that game becomes the case", async (_, answer, status) => {
  const code = `sound = harder_computer
def harder_computer(previous_shots):
    return ${answer} if previous_shots and previous_shots[-1][0] == (3, 4) else sound(previous_shots)`;
  const path = solutionWith(ID, "src/harder_computer.py", code);
  const { output, yours } = await run(path, 10);
  expect(output).toContain("Your bot could not finish its games");
  expect(yours).toHaveLength(1);
  const { submission, model } = await tryOffer(ID, offerIn(output), path);
  expect([submission.status, model.status]).toEqual([status, "passed"]);
  expect(output).toContain(failureText(submission.failure));
});

test("histograms share their rows and their scale", () => {
  const lines = histograms([
    { name: "a", shots: [20, 20, 20, 22] },
    { name: "b", shots: [21] },
  ]);
  expect(lines).toEqual([
    "  shots    a: mean 20.5, SD 1.0              b: mean 21.0",
    "  20        75% ███████████████",
    "  21                                         100% ████████████████████",
    "  22        25% █████",
  ]);
});
