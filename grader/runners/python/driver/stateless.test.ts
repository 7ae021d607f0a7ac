// A module that can hold no state is imported once. Each of these can, in its own way, and must start afresh.
import { expect, test } from "vitest";
import { gradeTiny } from "../../../testing/tiny-work.ts";

const cases = ["a", "b", "c"].map((name) => `  - { name: ${name}, steps: [{ run: count(), returns: 1 }] }`);
const files = { "a.yaml": `section: only\ncases:\n${cases.join("\n")}` };

test.each([
  ["a global", "n = 0\ndef count():\n    global n\n    n += 1\n    return n"],
  ["a new global", "def count():\n    globals()['n'] = globals().get('n', 0) + 1\n    return n"],
  [
    "a global that stays equal",
    "n = 0\ndef count():\n    global n\n    was, n = n, False\n    return 1 + (was is False)",
  ],
  ["a list", "seen = []\ndef count():\n    seen.append(1)\n    return len(seen)"],
  ["a list in a tuple", "seen = ([],)\ndef count():\n    seen[0].append(1)\n    return len(seen[0])"],
  ["a class attribute", "class A:\n    n = 0\ndef count():\n    A.n += 1\n    return A.n"],
  [
    "a class's list",
    "class A:\n    class B:\n        s = []\ndef count():\n    A.B.s.append(1)\n    return len(A.B.s)",
  ],
  [
    "a hidden base",
    "class A(type('B', (), {'s': []})): pass\ndef count():\n    A.s.append(1)\n    return len(A.s)",
  ],
  ["an instance", "class A: n = 0\na = A()\ndef count():\n    a.n += 1\n    return a.n"],
  ["a default argument", "def count(s=[]):\n    s.append(1)\n    return len(s)"],
  [
    "a keyword default",
    "class A:\n    @staticmethod\n    def f(*, s=[]):\n        s.append(1)\n        return len(s)\ncount = lambda: A.f()",
  ],
  ["a function's attribute", "def count():\n    count.n = getattr(count, 'n', 0) + 1\n    return count.n"],
  [
    "a closure",
    "def make():\n    n = 0\n    def f():\n        nonlocal n\n        n += 1\n        return n\n    return f\ncount = make()",
  ],
  ["an iterator", "numbers = iter(range(1, 9))\ndef count():\n    return next(numbers)"],
  ["a patch of the built-ins", "__builtins__['one'] = 1\ndef count():\n    return one"],
  [
    "no state at all",
    "class A:\n    ONE = (1,)\n    def f(self): return super().__hash__() and A.ONE[0]\ndef count():\n    return A().f()",
  ],
])("each case starts afresh with %s", async (_, source) => {
  expect((await gradeTiny(files, source)).score).toBe(10);
});
