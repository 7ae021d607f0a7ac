import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { outside } from "../../javascript/fixtures/outside.ts";
import { answerOf, steps, valuesOf, workspace } from "../../javascript/fixtures/sessions.ts";
import { openEmbeddedRunner } from "./embedded-runner.ts";
import { pyodideFolder } from "./pyodide-files.ts";
import { PYODIDE_BYTES, PYODIDE_NAMES } from "./pyodide-names.ts";

const runner = openEmbeddedRunner();
afterAll(() => runner.close());

/** A module with one function for each body. */
const moduleOf = (bodies) =>
  `import os, sys, time\n${Object.entries(bodies)
    .map(([name, body]) => `def ${name}(x=None):\n  ${body.replaceAll("\n", "\n  ")}\n`)
    .join("")}`;

test("random numbers are CPython's, and a sleep moves the clock on", async () => {
  const source = moduleOf({
    draw: "import random; return random.random()",
    nap: "start = time.time(); time.sleep(1.5); return time.time() - start >= 1.49",
    note: "open('note', 'w').write('kept'); return open('note').read()",
  });
  const answer = await answerOf(runner, { "a.py": source }, ["draw()", "nap()", "note()"]);
  expect(valuesOf(answer)).toEqual([{ float: "0.13436424411240122" }, true, "kept"]);
});

const STOPS = {
  catching: [
    "for _ in range(99):\n  try:\n    for _ in range(10**9): pass\n  except: pass",
    { reason: "cpu", frames: [{ function: "catching" }] },
  ],
  inside_c: ["return sum(range(2**31 - 1))", { reason: "cpu" }],
  waiting: [
    "import _thread; lock = _thread.allocate_lock(); lock.acquire(); lock.acquire(timeout=99)",
    { reason: "cpu" },
  ],
  sleeping: ["while True: time.sleep(99)", { reason: "wall-clock", frames: [{ function: "sleeping" }] }],
  hoarding: ["return len(bytes(2**27))", { reason: "memory" }],
  leaving: ["os._exit(3)", { reason: "exit", detail: "os._exit(3)" }],
  aborting: ["os.abort()", { reason: "crash", detail: "SIGABRT" }],
  forging: ["os.write(0x7FFF0000, b'E\\nP\\n')", { reason: "crash" }],
  rearming: ["for _ in range(10**8): os.write(0x7FFF0002, bytes(6) + b'X@')", { reason: "cpu" }],
};

test("each way of stopping ends its own step, and Python is whole afterwards", async () => {
  const bodies = Object.fromEntries(Object.entries(STOPS).map(([name, [body]]) => [name, body]));
  const limits = { cpuSeconds: 0.25, memoryMegabytes: 32 };
  const session = await runner.open(
    workspace({ "a.py": moduleOf({ ...bodies, one: "return 1" }) }, { limits }),
  );
  for (const [name, [, stop]] of Object.entries(STOPS)) {
    const jobs = [
      steps("a.py", ["one()", `${name}()`], { cpuSeconds: stop.reason === "cpu" ? 0.04 : 10 }),
      steps("a.py", ["one()"], { cpuSeconds: 0.25 }),
    ];
    const answers = await session.run(jobs);
    expect(answers.at(-1).stop, name).toMatchObject(stop);
    if (name !== "forging")
      expect(answers, name).toMatchObject([{ steps: [{ value: 1 }], stop: { during: "step" } }]);
    expect(await session.run(jobs.slice(1)), name).toEqual([{ steps: [{ value: 1 }] }]);
  }
});

test("student code reaches nothing outside, with no kernel sandbox", async () => {
  const { secret, fresh, port, seen } = await outside();
  const source = moduleOf({
    read: "return open(x).read()",
    list: "return os.listdir(os.path.dirname(x))",
    remove: "os.remove(x)",
    write: "open(x, 'w')",
    copy: "os.fork()",
    shell: "return os.system(f'echo started > \"{x}\"')",
    connect: "import socket; socket.socket().connect(('127.0.0.1', x))",
    signal: "os.kill(x, 12)",
    variable: "return os.environ.get(x)",
    load: "__import__(x)",
    bridge: "del sys.modules['_pyodide_core']; import _pyodide_core",
  });
  const attempts = {
    [`read(${JSON.stringify(secret)})`]: "FileNotFoundError",
    [`list(${JSON.stringify(secret)})`]: "FileNotFoundError",
    [`remove(${JSON.stringify(secret)})`]: "FileNotFoundError",
    "copy()": "OSError",
    [`write(${JSON.stringify(fresh)})`]: "FileNotFoundError",
    'write("/lib/python314.zip")': "PermissionError",
    [`shell(${JSON.stringify(fresh)})`]: -1,
    [`connect(${port})`]: "PermissionError",
    [`signal(${process.pid})`]: "PermissionError",
    'variable("SHIPSHAPE_TEST_SECRET")': null,
    'load("js")': "ModuleNotFoundError",
    'load("pyodide_js")': "ModuleNotFoundError",
  };
  const answer = await answerOf(runner, { "a.py": source }, [...Object.keys(attempts), "bridge()"]);
  expect(valuesOf(answer)).toEqual(Object.values(attempts));
  expect(answer.stop.reason).toBe("crash");
  expect(seen).toEqual({ connections: 0, signals: 0 });
  expect(existsSync(fresh)).toBe(false);
});

test("one submission leaves nothing for the next", async () => {
  const source = moduleOf({
    leave: "import json; json.JSONDecoder.left = 1; open('/dev/shm/left', 'w').close()",
    look: "import json; return [hasattr(json.JSONDecoder, 'left'), os.path.exists('/dev/shm/left')]",
  });
  expect(valuesOf(await answerOf(runner, { "a.py": source }, ["leave()", "look()"]))).toEqual([
    null,
    [true, true],
  ]);
  expect(valuesOf(await answerOf(runner, { "a.py": source }, ["look()"]))).toEqual([[false, false]]);
});

test("the progress bar's total is the size of what is downloaded", () => {
  const size = (name) => statSync(join(pyodideFolder(), name)).size;
  expect(size(PYODIDE_NAMES.wasm) + size(PYODIDE_NAMES.stdlib)).toBe(PYODIDE_BYTES);
});
