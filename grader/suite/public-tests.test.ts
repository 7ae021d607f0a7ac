import { expect, test } from "vitest";
import { toBytes, toText } from "../support/files.ts";
import { publicTestFiles } from "./public-tests.ts";

function shownOf(files, ...names) {
  const cases = names.map((name) => {
    const [path, ...id] = name.replace("!", "").split("::");
    return { path, id: id.join("::"), hidden: name.startsWith("!") };
  });
  const problems = [];
  const all = new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)]));
  const shown = publicTestFiles(all, cases, ({ message }) => problems.push(message));
  return { ...Object.fromEntries([...shown].map(([path, bytes]) => [path, toText(bytes)])), problems };
}

test("a hidden test goes, with the comments, constants, helpers, fixtures and data that only it uses", () => {
  const shown = shownOf(
    {
      "tests/test_a.py": `import sys
from helper import *
sys.path.append("src")
SMALL = 1
ROWS = [4321]
ROWS.append(8765)

def test_open(cart):
    check(SMALL, "small.txt")

# 4321 is the trap
@pytest.mark.parametrize("n", ROWS)
def test_secret(n, big_cart):
    sys.stdout.flush()
    check(answer(n), "big.txt")

def test_unlisted(): pass
`,
      "tests/helper.py": "def check(a, b): pass\ndef answer(n): return 99\n",
      "tests/conftest.py": "@fixture\ndef cart(): pass\n@fixture\ndef big_cart(): return 77\n",
      "tests/test_b.py": "import oracle\ndef test_b(): pass\n",
      "tests/oracle.py": "",
      ...{ "tests/small.txt": "1", "tests/big.txt": "2", "tests/other/stray.csv": "3" },
    },
    ...["tests/test_a.py::test_open", "!tests/test_a.py::test_secret", "!tests/test_b.py::test_b"],
  );
  expect(shown).toEqual({
    "tests/test_a.py":
      'import sys\nfrom helper import *\nsys.path.append("src")\nSMALL = 1\n\ndef test_open(cart):\n    check(SMALL, "small.txt")\n',
    "tests/helper.py": "def check(a, b): pass\n",
    "tests/conftest.py": "@fixture\ndef cart(): pass\n",
    "tests/small.txt": "1",
    problems: [],
  });
});

test.each(["\n", "\r\n"])("classes keep their set-up and what they inherit, with %j", (end) => {
  const text = `class Base:
    def test_shared(self): pass
class Open(Base, TestCase):
    def setUp(self): self.n = 1
    def test_x(self): pass
    def test_y(self):
        self.deep(4321)
    def deep(self, n): pass
class Secret(Base, TestCase):
    N = 8765
    def test_x(self): pass
class Emptied(Base):
    def test_z(self): pass
`;
  const names = [
    "Open::test_shared",
    "Open::test_x",
    "!Open::test_y",
    "!Secret::test_shared",
    "!Secret::test_x",
  ];
  const cases = [...names, "Emptied::test_shared", "!Emptied::test_z"].map((id) =>
    id.replace(/^!?/, "$&t.py::"),
  );
  expect(shownOf({ "t.py": text.replaceAll("\n", end) }, ...cases)["t.py"].replaceAll("\r", "")).toBe(
    `${text.split("\n").slice(0, 5).join("\n")}\nclass Emptied(Base):\n    pass\n`,
  );
});

test("a hidden test that cannot be cut out of a public file is a problem", () => {
  const files = {
    "t.py": "class T(TestCase):\n    def test_a(self): pass\nsetattr(T, 'test_b', made(4321))\n",
  };
  expect(shownOf(files, "t.py::T::test_a", "!t.py::T::test_b").problems).toEqual([
    expect.stringMatching(/no "def"/),
  ]);
});

test.each([
  ["glob('data/public_*.txt')", "glob('data/hidden_*.txt')", "data/public_1.txt", "data/hidden_1.txt"],
  ["load('open', '1.txt')", "load('closed', '1.txt')", "open/1.txt", "closed/1.txt"],
  ["load('a.txt', result)", "load('result.txt')", "a.txt", "result.txt"],
  ["load('small')", "load('big')", "data/small.txt", "data/big.txt"],
  ["load('words.txt', 7)", "load('words.txt', '7.txt')", "words.txt", "7.txt"],
])("of the data of %s and the hidden %s, only %s is public", (open, closed, shown, secret) => {
  const files = {
    "t.py": `def load(*parts): open("data/" + parts[0] + ".txt")\ndef test_a(): ${open}\ndef test_b(): ${closed}\n`,
    [`tests/${shown}`]: "",
    [`tests/${secret}`]: "",
  };
  expect(Object.keys(shownOf(files, "t.py::test_a", "!t.py::test_b"))).toEqual([
    "t.py",
    `tests/${shown}`,
    "problems",
  ]);
});

test.each([
  [
    "several contexts in brackets",
    "with (\n        a() as b,  # one\n        c() as d,\n    ):\n        f(b)",
    "\n",
    "utf8",
  ],
  [
    "a context in brackets",
    "with (a / ')').open() as b:\n        import c as d\n    if (d):\n        f(b)",
    "\n",
    "utf8",
  ],
  ["CR line ends", "f(1)", "\r", "utf8"],
  ["Latin-1", "f('é')", "\n", "latin1"],
])("a file with %s loses its hidden test, and nothing else", (_, body, end, encoding) => {
  const [a, b, c] = ["a", "b", "c"].map((name) => `def test_${name}():\n    ${body}\n`);
  const cases = ["a", "b", "c"].map((name) => ({ path: "t.py", id: `test_${name}`, hidden: name === "b" }));
  const files = new Map([["t.py", Buffer.from((a + b + c).replaceAll("\n", end), encoding)]]);
  const shown = publicTestFiles(files, cases, ({ message }) => expect.fail(message));
  expect(shown.get("t.py")).toEqual(Buffer.from(a + c, encoding));
});
