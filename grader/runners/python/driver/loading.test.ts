import { expect, test } from "vitest";
import { run, type Sources, steps, valuesOf } from "../../fixtures/sessions.ts";
import type { Job } from "../../protocol.ts";

const SHOT = "from enum import Enum\nclass Outcome(Enum):\n    MISS = 0\n    HIT = 1\nHIT = Outcome.HIT\n";
const WITH_SHOT = { provided: ["src/shot.py"], imports: { "src/shot.py": ["Outcome"] } };
const latin1 = (text: string) => Buffer.from(text, "latin1");

test.each<[string, Sources]>([
  ["a BOM, CRLF and tabs", "\ufeffdef f():\r\n\treturn 'é'\r\n"],
  ["old Mac line ends", "def f():\r    return 'é'\r"],
  ["a coding line", { "work.py": latin1("# coding: latin-1\ndef f(): return 'é'\n") }],
  ["a comment in Windows-1252", { "work.py": latin1("# caf\xe9 \x96 ok\ndef f(): return '\\xe9'\n") }],
  ["a main guard", "def f(): return 'é'\nif __name__ == '__main__':\n    input()\n"],
  ["an invalid escape", "pattern = '\\d'\ndef f(): return 'é'\n"],
  [
    "a dataclass",
    "from __future__ import annotations\nfrom dataclasses import dataclass\n@dataclass\nclass A:\n    x: str\ndef f(): return A('é').x\n",
  ],
  [
    "a helper named like a standard module",
    { "work.py": "from code import f", "code.py": "f = lambda: 'é'" },
  ],
  [
    "a package",
    {
      "work.py": "from kit import f",
      "kit/__init__.py": "from .a import f",
      "kit/a.py": "f = lambda: 'é'",
    },
  ],
  ["a data file", { "work.py": "def f(): return open('words.txt').read()", "words.txt": "é" }],
  [
    "standard modules with libraries behind them",
    "import decimal, statistics, zlib, hashlib, datetime, unicodedata\ndef f(): return unicodedata.normalize('NFC', 'e\\u0301')",
  ],
  ["a new encoding for stdout", "import sys\nsys.stdout.reconfigure(encoding='utf-8')\ndef f(): return 'é'"],
])("loads %s", async (_, sources) => {
  const answers = await run(sources, [steps(["f()"]), steps(["f()"])]);
  expect(answers).toEqual([{ steps: [{ value: "é" }] }, { steps: [{ value: "é" }] }]);
});

test.each(["from .shot import HIT", "from src.shot import HIT", "from . import shot\nHIT = shot.HIT"])(
  "`%s` gives the members that the cases use",
  async (line) => {
    const sources = {
      "src/bot.py": `${line}\ndef is_hit(outcome): return outcome is HIT`,
      "src/shot.py": SHOT,
    };
    const job = steps(["is_hit(Outcome.HIT)", "HIT"], { file: "src/bot.py" });
    const args = ["HIT", "MISS", "HIT"].map((member) => [{ enum: "Outcome", member }]);
    const calls: Job = {
      kind: "calls",
      fresh: job.fresh,
      cpuSeconds: 1,
      function: "is_hit",
      args,
      times: 1,
    };
    expect((await run(sources, [job, calls], WITH_SHOT)).map(valuesOf)).toEqual([
      [true, { enum: "Outcome", member: "HIT" }],
      [true, false, true],
    ]);
  },
);

test.each([
  ["x = 1\ndef f(:\n", "SyntaxError"],
  ["if True:\nx = 1\n", "IndentationError"],
  ["x = 1\ny = '\0'\n", "SyntaxError"],
  ["x = 1\nimport no_such_module; no_such_module.f()\n", "ModuleNotFoundError"],
])("places the error in %j", async (source, type) => {
  const [answer] = await run({ "work.py": "import helper", "helper.py": source }, [steps(["f()"])]);
  const frames = [
    { file: "work.py", line: 1 },
    { file: "helper.py", line: 2 },
  ];
  expect(answer).toMatchObject({ load: { error: { type, frames } }, steps: [] });
});

test("input() at import stops the load, and names the line", async () => {
  const [answer] = await run("def main():\n    input('Move? ')\nmain()\n", [steps(["main"])]);
  const frames = [{ line: 3, function: "<module>" }, { line: 2 }];
  expect(answer?.stop).toMatchObject({ reason: "input", during: "load", frames });
});

test("output at import is kept apart from a step's", async () => {
  expect(await run("print('hello')\ndef f(): print('f', end='')", [steps(["f()"])])).toEqual([
    { load: { output: "hello\n" }, steps: [{ output: "f" }] },
  ]);
});

test("output through a second wrapper is still captured", async () => {
  const source =
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\ndef f(): print('é')";
  const answers = await run(source, [steps(["f()"]), steps(["f()"])]);
  expect(answers).toEqual([{ steps: [{ output: "é\n" }] }, { steps: [{ output: "é\n" }] }]);
});

test("a script runs as __main__ on typed input, and may exit", async () => {
  const code =
    "import work\nprint(__name__, input('? '), work.x)\ntry:\n    input()\nexcept EOFError:\n    exit()";
  const job: Job = { kind: "script", fresh: { file: "t.py", seed: 1 }, cpuSeconds: 1, code, stdin: "é\n" };
  expect(await run("x = 3", [job])).toEqual([{ steps: [{ output: "? __main__ é 3\n" }] }]);
});
