import { describe, expect, test } from "vitest";
import { answersTo, RUNNERS, steps } from "../../fixtures/sessions.ts";

const SOURCE = `
class Sly:
    def __repr__(self):
        raise SystemExit
class Counter:
    def __init__(self):
        self.count = 0
    def add(self, amount):
        self.count += amount
    def show(self, other):
        print("a", end="")
        print(self.count, len(other))
        return self.is_large()
    def is_large(self):
        return self.count > 9
def spin(n):
    while n > 0:
        n = same(n)
def same(n):
    return n
`;

const watched = (lines: string[], watch: object) => ({
  ...steps(lines),
  watch: { step: 0, offsets: [], followed: [], hangs: false, ...watch },
});

describe.each(Object.entries(RUNNERS))("a watch on %s Python", (_name, open) => {
  test("sees returns, prints, earlier lines and loops, and runs no later step", async () => {
    const [shown, spun] = await answersTo(await open(), SOURCE, [
      watched(["c = Counter()", "c.add(3)", "c.show([Sly()])", "spin(1)"], {
        step: 2,
        offsets: [0, 1],
        followed: ["add"],
      }),
      watched(["spin(1)"], { hangs: true }),
    ]);
    expect(shown.stop).toBeUndefined();
    expect(shown.sightings?.filter(({ kind }) => kind === "return")).toMatchObject([
      { line: 15, value: "False", caller: { line: 13 } },
      { line: 13, value: "False" },
    ]);
    expect(shown.sightings?.filter(({ kind }) => kind === "line" || kind === "print")).toMatchObject([
      { kind: "line", line: 9 },
      { kind: "print", line: 11, offset: 0 },
      {
        kind: "print",
        line: 12,
        offset: 1,
        variables: [
          ["self.count", "3"],
          ["other", "[<Sly>]"],
        ],
      },
    ]);
    expect(spun.sightings).toEqual([{ kind: "loop", file: "work.py", line: 17, variables: [["n", "1"]] }]);
  });
});
