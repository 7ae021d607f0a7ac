// Habits that do no harm under plain Python, and so must do none here.
import { describe, expect, test } from "vitest";
import { answersTo, RUNNERS, steps, valuesOf } from "../../fixtures/sessions.ts";

const HABITS = {
  own_folder: `import os
folder = os.path.dirname(__file__)
assert open(folder + "/words.txt").read() == "é" and "words.txt" in os.listdir(folder)`,
  loose_file_name: `import pathlib
assert open(r".\\Words.TXT").read() == pathlib.Path("WORDS.txt").read_text() == "é"
assert pathlib.Path("Words.txt").is_file() and not pathlib.Path("word.txt").exists()
try: open("word.txt")
except FileNotFoundError as error: missing = error.filename
assert missing == "word.txt"`,
  greets_the_user: "import getpass, os\nassert getpass.getuser() == os.getlogin()",
  encodings: `import io, sys
for stream in sys.stdin, sys.stdout, sys.stderr: stream.reconfigure(encoding="utf-8")
sys.stderr = io.TextIOWrapper(sys.stderr.buffer, encoding="utf-8")
print("debug", file=sys.stderr, flush=True)`,
  terminal_check: "import os, sys\nassert not os.isatty(sys.stdout.fileno()) and sys.stderr.fileno() == 2",
  site_names: "import pathlib\nhelp, copyright, pathlib.Path.home()",
  logs_to_stdout: `import logging, sys
logging.basicConfig(stream=sys.stdout, format="%(message)s", level=logging.INFO)
print = logging.info`,
  adds_log_handler: `import logging, sys
logging.getLogger("game").addHandler(logging.StreamHandler(sys.stdout))
assert len(logging.getLogger("game").handlers) == 1`,
  unused_drawing: `from turtle import position
from curses.ascii import isdigit
import tkinter.messagebox, tkinter as tk
from tkinter import ttk
class Window(tk.Tk): pass
class Panel(ttk.Frame): pass`,
  sleeps: `import time, datetime
from time import sleep
start, day = time.time(), datetime.datetime.now()
sleep(500); time.sleep(500)
assert time.time() - start >= 1000 and (datetime.datetime.now() - day).seconds >= 999`,
  waits: `import queue, select, threading
threading.Event().wait(500); select.select([], [], [], 500)
try: queue.Queue().get(timeout=500)
except queue.Empty: pass`,
  awaits: "import asyncio\nasyncio.run(asyncio.sleep(500))",
  spins: "import time\nend = time.perf_counter() + 100\nwhile time.perf_counter() < end:\n    pass",
  clears_the_screen: `import os, subprocess
from subprocess import call
os.system("cls||clear"); call("clear"); subprocess.run("cls", shell=True, check=True)
assert subprocess.check_output(["tput", "clear"]) == b"" and os.popen("clear").read() == ""`,
  clears_with_codes: `import os
os.system('printf "\\033c"'); os.system(r"echo -e '\\e[2J\\e[H'")
assert os.get_terminal_size().columns == 80`,
  tries_an_import: "try:\n    import no_such_module\nexcept ImportError:\n    fallback = 1\nfallback",
  recurses_deeply: "def down(n): return n and down(n - 1)\ndown(1950)",
  patches_builtins: "import builtins, random\nbuiltins.int = builtins.isinstance = builtins.super = None",
};

describe.each(["native", "embedded"].filter((name) => name in RUNNERS))("%s", (name) => {
  test("each habit loads and prints as usual, case after case", async () => {
    const files = Object.entries(HABITS).map(([habit, top]) => [
      `${habit}.py`,
      `${top}\ndef f(): print("é")`,
    ]);
    const paths = files.flatMap(([path]) => [path, path]);
    const jobs = paths.map((file) => steps(["f()"], { file }));
    const sources = { ...Object.fromEntries(files), "words.txt": "é" };
    const answers = await answersTo(await RUNNERS[name](), sources, jobs, { limits: { cpuSeconds: 10 } });
    for (const [index, path] of paths.entries())
      expect({ ...answers[index], missingImports: undefined }, path).toEqual({ steps: [{ output: "é\n" }] });
  });
});

test("using a drawing module that is not there says so", async () => {
  const [answer] = await answersTo(await RUNNERS.embedded(), "import turtle", [steps(["turtle.forward(9)"])]);
  expect(answer.steps[0].error.message).toBe("turtle.forward is not available while your code is graded");
});

describe.each(["native", "embedded"].filter((name) => name in RUNNERS))("%s", (name) => {
  const valuesIn = async (source, lines) =>
    (await answersTo(await RUNNERS[name](), source, [steps(lines), steps(lines)])).map(valuesOf);

  test("a dataclass or a named tuple has this case's defaults, and no other's", async () => {
    const source = `from collections import namedtuple
from dataclasses import dataclass, field
def made(start):
    @dataclass
    class Counter:
        count: int = start
        seen: list = field(default_factory=list)
    Counter().seen.append(1)
    return [Counter().count, Counter().seen, namedtuple("Pair", "x y", defaults=[start])(0).y]`;
    const expected = [
      [1, [], 1],
      [2, [], 2],
    ];
    expect(await valuesIn(source, ["made(1)", "made(2)"])).toEqual([expected, expected]);
  });

  test("repeated calls keep their order, whichever of them prints, raises or hangs", async () => {
    const source = `count = 0
def f(squares):
    global count
    count += 1
    squares.append(count)
    if count == 2: print("second")
    if count == 5 and squares[0] == "raise": raise ValueError
    while count == 5: pass
    return len(squares), count`;
    const jobs = ["raise", "hang"].map((how) => ({
      ...steps([], { cpuSeconds: 0.1 }),
      ...{ kind: "calls", function: "f", args: [[["first"]], [[how]]], times: 3 },
    }));
    const [raised, hung] = await answersTo(await RUNNERS[name](), source, jobs);
    const returned = [1, 2, 3, 4].map((count) => ({ tuple: [2, count] }));
    expect(valuesOf(raised)).toMatchObject([...returned, { type: "ValueError" }]);
    expect(raised.steps.map(({ output }) => output ?? "")).toEqual(["", "second\n", "", "", ""]);
    expect([valuesOf(hung), hung.stop.reason]).toEqual([returned.slice(0, 3), "cpu"]);
  });
});
