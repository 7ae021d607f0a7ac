import { expect, test } from "vitest";
import { whyItCannotFail } from "./cannot-fail.ts";
import { pythonFile } from "./python-file.ts";
import { reachOf } from "./reach.ts";

const HELPERS = `def same(a, b):
    if a != b:
        raise ValueError(a)
def tell(a, b):
    print("ok" if a == b else "wrong")
`;

function flawOf(body: string, more = "") {
  const text = `from helpers import same as check, tell\n${more}\ndef test_it(self):\n${body.replaceAll(/^/gm, "    ")}\n`;
  const files = [pythonFile({ path: "a.py", text }), pythonFile({ path: "helpers.py", text: HELPERS })];
  return whyItCannotFail(reachOf(files[0].parts.at(-1), files));
}

test.each([
  ['if f(3) == 4:\n    print("ok")', "prints its verdict"],
  ["tell(f(3), 4)", "prints its verdict"],
  ["return f(3) == 4", "returns its verdict"],
  ["f(3) == 4", "compares without assert"],
  ['assert (f(3) == 4, "wrong")', "always true"],
  ["f(3)\nself.assertTrue(True)", "always true"],
  ["try:\n    assert f(3) == 4\nexcept AssertionError:\n    print('wrong')", "catches its own failure"],
  ["try:\n    f(-1)\n    self.fail()\nexcept:\n    pass", "catches its own failure"],
  ['"""To do."""\npass', "does nothing"],
])("%j cannot fail", (body, flaw) => {
  expect(flawOf(body)).toContain(flaw);
});

test.each([
  "assert f(3) == 4",
  "assert (f(3) == 4), 'wrong'",
  "assert True == f(3)",
  "print(f(3))\ncheck(f(3), 4)",
  "Board(3)",
  "with pytest.raises(ValueError):\n    print(f(-1))",
  "try:\n    f(-1)\n    self.fail()\nexcept ValueError:\n    pass",
  "try:\n    assert f(3) == 4\nexcept Exception:\n    self.fail('wrong')",
  "try:\n    f(3)\n    self.assertTrue(True)\nexcept:\n    self.assertTrue(False)",
  "print(f(3))\nshown.assert_called_with(4)",
  "print(f(3))\nset_score(f(3))",
])("%j can", (body) => {
  expect(flawOf(body)).toBeUndefined();
});

test("a check in the tear-down counts", () => {
  expect(flawOf("print(f(3))", "def teardown_function():\n    assert not errors")).toBeUndefined();
});
