// Each value is what a 64-bit CPython on Linux gives.
import { describe, expect, test } from "vitest";
import { answersTo, RUNNERS, steps } from "../../../fixtures/sessions.ts";

const attempt = (code) => `try: ${code}\nexcept OSError as error: print(type(error).__name__, error)`;

const HABITS = {
  largest_int: [
    "import sys\nprint(min(sys.maxsize, 2**40), sys.maxsize)",
    "1099511627776 9223372036854775807",
  ],
  no_limit: [
    `import re
from collections import deque
from itertools import islice
from sys import maxsize
items = []; items.insert(maxsize, 2**40)
print("a b".split(" ", maxsize), [*islice("a", maxsize)], deque("a", maxlen=maxsize).pop(), items, re.sub("a", "b", "aa", count=maxsize))`,
    "['a', 'b'] ['a'] a [1099511627776] bb",
  ],
  worker: [
    `import queue, threading, time
box, seen = queue.Queue(), []
def work():
    while True: seen.append(box.get()); box.task_done()
threading.Thread(target=seen.append, args=[0]).start(); time.sleep(0.1)
threading.Thread(target=work, daemon=True).start()
box.put(1); box.put(2); box.join(); print(seen)`,
    "[0, 1, 2]",
  ],
  no_field_limit: [
    "import csv, sys\ncsv.field_size_limit(sys.maxsize)\nprint(*csv.reader(['a,b']))",
    "['a', 'b']",
  ],
  reads_gzip: [
    "import gzip\nopen('a.gz', 'wb').write(gzip.compress(b'hi'))\nprint(gzip.open('a.gz').read())",
    "b'hi'",
  ],
  phone_numbers: [
    `import random
numbers = range(10**9, 10**10)
for draw in (lambda: random.choice(numbers), lambda: random.sample(numbers, 2), lambda: random.choices(numbers)):
    random.seed(1); print(draw(), end=" ")`,
    "4280387012 [4280387012, 2095513148] [2209278197]",
  ],
  missing_file: [
    attempt("open('no.txt')"),
    "FileNotFoundError [Errno 2] No such file or directory: 'no.txt'",
  ],
  full_folder: [
    `import os\nos.makedirs("d/e")\n${attempt("os.rmdir('d')")}`,
    "OSError [Errno 39] Directory not empty: 'd'",
  ],
  own_error: [
    `import errno, os\n${attempt("raise OSError(errno.EACCES, os.strerror(13))")}`,
    "PermissionError [Errno 13] Permission denied",
  ],
  copies: [
    `import os, shutil
os.mkdir("a"); open("a/b", "w").write("x"); shutil.copy("a/b", "a/c"); shutil.copy2("a/b", "a/d")
shutil.copytree("a", "z"); shutil.rmtree("a"); print(sorted(os.listdir("z")))`,
    "['b', 'c', 'd']",
  ],
  database: [
    `import sqlite3
base = sqlite3.connect("a.db"); base.execute("create table t as select 7"); base.commit()
print(base.execute("select * from t").fetchall())`,
    "[(7,)]",
  ],
  twelve_hours: [
    "import datetime\nprint(datetime.datetime(2024, 3, 5, 15).strftime('%-d %^b|%l|%-l%P|%%k'))",
    "5 MAR| 3|3pm|%k",
  ],
  threads: [
    `import queue, threading
from concurrent.futures import ThreadPoolExecutor
box, seen, done = queue.Queue(), [], threading.Event()
threads = [threading.Thread(target=job) for job in (lambda: seen.append(box.get()), lambda: box.put(1))]
for thread in threads: thread.start()
for thread in threads: thread.join()
guard = threading.Timer(60, seen.clear); guard.start(); guard.cancel()
threading.Timer(0.01, done.set).start()
print(seen, done.wait(), list(ThreadPoolExecutor(2).map(abs, [-2])))`,
    "[1] True [2]",
  ],
};

async function printedBy(runner, programs) {
  const files = Object.fromEntries(programs.map((code, index) => [`p${index}.py`, code]));
  const jobs = Object.keys(files).map((file) => ({
    ...steps([], { file, cpuSeconds: 10 }),
    kind: "script",
    stdin: "",
  }));
  const answers = await answersTo(runner, files, jobs, { limits: { cpuSeconds: 10 } });
  return answers.map(({ steps: [step], stop }) => stop ?? step.error ?? step.output.trim());
}

const names = process.platform === "linux" ? ["native", "embedded"] : ["embedded"];

describe.each(names.filter((name) => name in RUNNERS))("%s", (name) => {
  test("habits give what they give on a laptop", async () => {
    const habits = Object.values(HABITS);
    const printed = await printedBy(
      await RUNNERS[name](),
      habits.map(([code]) => code),
    );
    expect(printed).toEqual(habits.map(([, output]) => output));
  });
});

test("the embedded Python has every time zone, and says that it is on Linux", async () => {
  const zones = `from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones
for name in "America/New_York", "Australia/Sydney", "Asia/Calcutta":
    day = datetime(2031, 7, 15, tzinfo=ZoneInfo(name)); print(f"{day:%z %Z}", day.dst())
print(len(available_timezones()) > 500)`;
  const system = "import platform, signal, sys\nprint(sys.platform, platform.system(), signal.alarm(0))";
  expect(await printedBy(await RUNNERS.embedded(), [zones, system])).toEqual([
    "-0400 EDT 1:00:00\n+1000 AEST 0:00:00\n+0530 IST 0:00:00\nTrue",
    "linux Linux 0",
  ]);
});
