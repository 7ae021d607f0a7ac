import { expect, test } from "vitest";
import { gradeTiny } from "../testing/tiny-work.ts";

const judged = (name: string) =>
  `  - { name: ${name}, judge: ship-location, with: { check: fits, sizes: [2], draws: 500 } }`;
const files = { "a.yaml": `section: only\ncases:\n${judged("one")}\n${judged("two")}` };

// All calls after the first hundred share one round trip.
test.each([
  ["pass", "passed", undefined],
  ["if n == 500: return True, (9, 9)", "failed", "(True, (9, 9))"],
  ["if n == 150: return True, (9, 9)\n    if n == 350: raise KeyError", "failed", "(True, (9, 9))"],
  ["if n == 150: return True, (9, 9)\n    if n == 350: input()", "failed", "(True, (9, 9))"],
  ["if n == 350: return True, (9, 9)\n    if n == 150: raise KeyError", "error", "KeyError"],
])("a judge reports the first fault among the calls that it promised: %s", async (fault, status, actual) => {
  const source = `n = 0\ndef choose_orientation_and_location(size):\n    global n\n    n += 1\n    ${fault}\n    return True, (0, 0)`;
  const { sections } = await gradeTiny(files, source, { mends: "never" });
  const outcomes = sections[0].cases.map((one) => [one.status, one.failure?.actual]);
  expect(outcomes).toEqual(Array(2).fill([status, actual]));
});
