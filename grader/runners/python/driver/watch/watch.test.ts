import { describe, expect, test } from "vitest";
import { answersTo, RUNNERS, steps } from "../../../fixtures/sessions.ts";

const SOURCE = `class Sly:
    def __repr__(self):
        raise SystemExit
class Shelf:
    def __init__(self):
        self.rows = [["."] * 2, ["."] * 2]
    def put(self, x, y, mark):
        assert x <= 2
        self.rows[y][x % 2] = mark.upper()
    def show(self, other):
        text = ""
        for row in self.rows:
            text += "-".join(row)
            text = text + "|"
        print(text, len(other))
def spin(n):
    while n > 0:
        n = same(n)
def same(n):
    return n
`;

/** Every kind of statement and expression that the rewriting treats in a way of its own. */
const EVERYTHING = `"""A docstring."""
from __future__ import annotations
import contextlib, dataclasses, enum
count = 0
class Colour(enum.Enum):
    RED = 1
@dataclasses.dataclass
class Point:
    x: int
    y: int = 2
    @property
    def size(self):
        return self.x + self.y
class Named(Point):
    def __init__(self):
        """Another."""
        super().__init__(1)
        self.__secret = [1]
        self.__secret += [2]
def numbers(n):
    yield from range(n)
    yield
def run(*rest, key=None, **more):
    global count
    count += 1
    seen, (first, *others) = [], "abc"
    def inner():
        nonlocal first
        first = first * 2
    inner()
    table = {**more, "k": [0, 1, 2]}
    table["k"][0] += 5
    table["k"][1:] = table["k"][::-1]
    del table["k"][-1]
    size: int = Named().size
    later: int
    for seen_item in numbers(2):
        if seen_item is None:
            continue
        seen.append(seen_item)
    else:
        seen.append("else")
    while (size := size - 1) > 1:
        break
    with contextlib.suppress(KeyError):
        more["none"]
    try:
        raise ValueError("no")
    except ValueError as error:
        seen.append(str(error))
    finally:
        seen.extend([*rest])
    match table:
        case {"k": [head, *_]} if head > 1:
            seen.append(head)
    pairs = sorted({(a, b) for a in range(2) for b in range(2) if a <= b}, key=lambda p: -p[1] - p[0])
    print(f"{first!r:>{size + 4}}", *others, sep="+")
    return [seen, table, pairs, count, Colour.RED.name, sum(n for n in range(4)), run.__doc__, __doc__]
`;

const watched = (lines: string[], subject: string, spans: number[][] = []) => ({
  ...steps([...lines, "spin(1)"]),
  watch: { step: lines.length - 1, subject, spans },
});

describe.each(Object.entries(RUNNERS))("a watch on %s Python", (_name, open) => {
  test("follows characters, checks and loops back, and runs no later step", async () => {
    const made = ["s = Shelf()", "s.put(1, 1, 'a')"];
    const [shown, guarded, spun] = await answersTo(await open(), SOURCE, [
      watched([...made, "s.show([Sly()])"], "output", [
        [3, 4],
        [6, 7],
      ]),
      watched([...made, "s.put(2, 0, 'b')"], "guards"),
      watched(["spin(1)"], "loop"),
    ]);
    expect(shown.stop).toBeUndefined();
    const [bar, mark] = shown.slices;
    expect(bar.filter(({ role, route }) => role === "writes" && /^v*$/.test(route))).toMatchObject([
      { line: 14 },
    ]);
    expect(bar[0].variables).toContainEqual(["other", "[<Sly>]"]);
    expect(mark.find(({ role }) => role === "stores")).toMatchObject({
      line: 9,
      isEarlier: true,
      target: "self.rows[y][x % 2]",
      value: "'A'",
    });
    expect(guarded.slices).toHaveLength(1);
    expect(guarded.slices[0]).toContainEqual(
      expect.objectContaining({ line: 8, role: "tests", oddity: "equal", variables: [["x", "2"]] }),
    );
    expect(spun.slices).toMatchObject([
      [
        { line: 17, role: "spins", variables: [["n", "1"]] },
        { line: 18, role: "stalls" },
      ],
    ]);
  });

  test("leaves the meaning of the code as it is", async () => {
    const call = "run(7)";
    const [plain, seen] = await answersTo(await open(), EVERYTHING, [
      steps([call]),
      { ...steps([call]), watch: { step: 0, subject: "value", spans: [] } },
    ]);
    expect(plain.steps[0].output).toBe("  'aa'+b+c\n");
    expect(seen.steps).toEqual(plain.steps);
    expect(seen.slices[0].length).toBeGreaterThan(5);
  });
});
