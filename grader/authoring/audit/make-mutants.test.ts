import { describe, expect, test } from "vitest";
import { keyText, makeMutants } from "./make-mutants.ts";

const inFunction = (body: string) => `def f(x, y):\n    ${body.replaceAll("\n", "\n    ")}\n`;
const changes = (source: string) => makeMutants("a.py", source).map(({ key }) => key.to);

describe("makeMutants", () => {
  test.each([
    ["return a < b", ["return a <= b", "return a >= b"]],
    ["return a not in b", ["return a in b"]],
    ["return a - 1", ["return a + 1", "return a - 2", "return a - 0"]],
    ["return 0.5", ["return 1.5", "return -0.5"]],
    ["return -a", ["return a"]],
    ["return True", ["return False"]],
    ["a += b", ["a -= b", "a = b"]],
    ["return max(a)", ["return min(a)"]],
    ["return 'Hit'", ["return 'ZHit'", "return ''"]],
    [
      'return f"Sunk ({a})"',
      ['return f"ZSunk ({a})"', 'return f"{a})"', 'return f"Sunk ({a}Z)"', 'return f"Sunk ({a}"'],
    ],
    ['return f"{a:<10}"', ['return f"{a:>10}"', 'return f"{a:<11}"', 'return f"{a:<9}"']],
    ["a, b = c", ["b, a = c"]],
    ["return g[a][b]", ["return g[b][a]"]],
    ["return (y, x)", ["return (x, y)", "return (x, x)", "return (y, y)"]],
    ["assert not a and b", ["assert a and b", "assert not a or b", "assert not a", "assert b"]],
    ["assert a == b == c", ["assert a == b != c", "assert a != b == c", "assert a == b", "assert b == c"]],
    ["if a:\n    b()", ["if True:"]],
  ])("%s", (body, expected) => {
    expect(changes(inFunction(body)).sort()).toEqual([...expected, "pass"].sort());
  });

  test("leaves alone what no case should pin down", () => {
    const source = [
      '"""About 1 thing."""',
      "import random",
      "Square = tuple[int, int]",
      "def f(a: Literal[1]) -> 'Ship':",
      '    """Does 2 things."""',
      '    assert a, "a must be 1"  # or 3',
      '    raise ValueError("not 4")',
      'if __name__ == "__main__":',
      "    f(5)",
    ].join("\n");
    expect(makeMutants("a.py", source).map(({ key, line }) => [line, key.to])).toEqual([
      [6, "pass"],
      [7, "pass"],
    ]);
  });

  test("counts a change that two mutators make once, and none that changes nothing", () => {
    expect(changes(inFunction("return (a, a)"))).toEqual(["pass"]);
    expect(changes(inFunction("if True:\n    a\n    b")).filter((to) => to === "if False:")).toHaveLength(1);
  });

  test("keys outlive comments, line ends and edits elsewhere", () => {
    const keys = (source: string) => makeMutants("a.py", source).map(({ key }) => keyText(key));
    const before = keys("class Board:\n    def f(self):\n        return a < 2\n");
    const after = keys("N = 1\r\n\r\nclass Board:\r\n\tdef f(self):\r\n\t\treturn a < 2  # why\r\n");
    expect(before).toContain('["a.py","Board.f","return a < 2","return a <= 2",1]');
    expect(after).toEqual(expect.arrayContaining(before));
  });

  test("numbers the same change at two places in a function", () => {
    const mutants = makeMutants("a.py", inFunction("a()\nb()\na()"));
    expect(mutants.map(({ key }) => key.occurrence)).toEqual([undefined, undefined, 2]);
  });

  test("names the line of a file that it cannot parse", () => {
    expect(() => makeMutants("a.py", "a = 1\nb = = 2\n")).toThrow("solution/a.py at line 2");
  });
});
