// Each of these keeps state in its own way, and none of it may reach the next case.
import { expect, test } from "vitest";
import { answersTo, RUNNERS, steps, valuesOf } from "../../fixtures/sessions.ts";

const jobs = Array(3).fill(steps(["count()"]));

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
  ["a renamed key", "d = {1: 0}\ndef count():\n    [n] = d\n    d[n + 1] = d.pop(n)\n    return n"],
  ["a renamed name", "d = {'a': 0}\ndef count():\n    [n] = d\n    d[n + 'a'] = d.pop(n)\n    return len(n)"],
  ["an item moved between lists", "a, b = [0], []\ndef count():\n    b.append(a.pop())\n    return len(b)"],
  ["an equal value", "n = 1\ndef count():\n    global n\n    old, n = n, True\n    return old"],
  ["a list in a tuple", "t = ([],)\ndef count():\n    t[0].append(1)\n    return len(t[0])"],
  ["a set", "s = set()\ndef count():\n    s.add(len(s))\n    return len(s)"],
  ["a bytearray", "b = bytearray(1)\ndef count():\n    b[0] += 1\n    return b[0]"],
  ["an object", "class A:\n    n = 0\na = A()\ndef count():\n    a.n += 1\n    return a.n"],
  [
    "an Enum's member",
    "import enum\nclass E(enum.Enum):\n    A = 1\ndef count():\n    E.A.n = getattr(E.A, 'n', 0) + 1\n    return E.A.n",
  ],
  [
    "a cache",
    "import functools\n@functools.cache\ndef rows(): return []\ndef count():\n    rows().append(1)\n    return len(rows())",
  ],
  ["a patch of a standard module", "import math\nmath.one = 1\ndef count():\n    return math.one"],
  ["a patch of Random", "import random\nrandom.Random.one = 1\ndef count():\n    return random.Random.one"],
  ["a setting of sys", "import sys\nsys.one = 1\ndef count():\n    return sys.one"],
  ["a file", "open('n', 'w').write('1')\ndef count():\n    return int(open('n').read())"],
])("each case starts afresh with %s", async (_, source) => {
  for (const open of [RUNNERS.native, RUNNERS.embedded].filter(Boolean))
    expect((await answersTo(await open(), source, jobs)).flatMap(valuesOf)).toEqual([1, 1, 1]);
});
