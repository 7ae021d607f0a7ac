// Each of these keeps state in its own way, and none of it may reach the next case.
import { expect, test } from "vitest";
import { gradeTiny } from "../../../testing/tiny-work.ts";

const cases = ["a", "b", "c"].map((name) => `  - { name: ${name}, steps: [{ run: count(), returns: 1 }] }`);
const files = { "a.yaml": `section: only\ncases:\n${cases.join("\n")}` };

test.each([
  ["a global", "n = 0\ndef count():\n    global n\n    n += 1\n    return n"],
  ["a list", "seen = []\ndef count():\n    seen.append(1)\n    return len(seen)"],
  ["a class attribute", "class A:\n    n = 0\ndef count():\n    A.n += 1\n    return A.n"],
  ["a default argument", "def count(s=[]):\n    s.append(1)\n    return len(s)"],
  ["replaced defaults", "def count(n=1):\n    count.__defaults__ = (n + 1,)\n    return n"],
  ["replaced code", "def two(): return 2\ndef count():\n    count.__code__ = two.__code__\n    return 1"],
  ["a function's attribute", "def count():\n    count.n = getattr(count, 'n', 0) + 1\n    return count.n"],
  [
    "a closure",
    "def make():\n    n = 0\n    def f():\n        nonlocal n\n        n += 1\n        return n\n    return f\ncount = make()",
  ],
  ["an iterator", "numbers = iter(range(1, 9))\ndef count():\n    return next(numbers)"],
  ["a patch of the built-ins", "__builtins__['one'] = 1\ndef count():\n    return one"],
])("each case starts afresh with %s", async (_, source) => {
  expect((await gradeTiny(files, source)).score).toBe(10);
});
