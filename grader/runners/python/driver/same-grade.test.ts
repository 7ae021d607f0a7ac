// A case has one answer for one seed: on every Python, at any time, and whatever has run before it.
import { describe, expect, test } from "vitest";
import { answersTo, RUNNERS, steps, valuesOf } from "../../fixtures/sessions.ts";

const limits = { cpuSeconds: 10 };

const SETTINGS = {
  decimal: ["decimal.getcontext().prec = 3", "str(decimal.Decimal(1) / 7)"],
  calendar: ["calendar.setfirstweekday(6)", "calendar.firstweekday()"],
  warnings: ["warnings.simplefilter('error')", "warnings.warn('old')"],
  csv: ["csv.register_dialect('pipes', delimiter='|')", "sorted(csv.list_dialects())"],
  sys: ["sys.argv.append('x'); sys.set_int_max_str_digits(700)", "[sys.argv.count('x'), len(str(10**800))]"],
  "sys, math": ["sys.stdout.reconfigure(errors='ignore')", "sys.stdout.errors"],
  "sys, re": ["sys.maxsize = 3", "sys.maxsize == 3"],
  gc: ["gc.disable()", "gc.isenabled()"],
  collections: ["collections.Counter.total = None", "collections.Counter('ab').total()"],
  "collections.abc": [
    "_ = collections.abc.Sequence.register(dict)",
    "isinstance({}, collections.abc.Sequence)",
  ],
  "json, math": ["json._default_encoder.sort_keys = True", "json.dumps({'b': 1, 'a': 2})"],
  "json, re": ["json.encoder.ESCAPE_DCT['a'] = 'b'", "len(json.encoder.ESCAPE_DCT)"],
  json: ["json.JSONEncoder.item_separator = ';'", "json.dumps([1, 2])"],
};

const SHIPS = `import dataclasses, weakref
class Ship:
    def __init__(self, n): self.n = n
class Slim:
    __slots__ = "n"
    __init__ = Ship.__init__
@dataclasses.dataclass(frozen=True)
class Square:
    n: int
def order(kind): return [it.n for it in {kind(n) for n in range(1, 7)}]
def litter(count): return len([Ship(n) for n in range(count)][::3])
def by_id(): return [it.n for it in sorted(map(Ship, range(50)), key=id)] == [*range(50)]
def forgotten():
    fleet = weakref.WeakSet([Ship(1)])
    return len(fleet)
len_of = len
def names(): return [repr(Ship(1)), id(Ship(2)), id([])]`;

const CHANCES = [
  "random.Random(time.time()).random()",
  "time.time_ns()",
  "time.perf_counter()",
  "time.ctime()",
  "time.strftime('%c')",
  "datetime.datetime.now().isoformat()",
  "datetime.datetime.now(datetime.timezone.utc).isoformat()",
  "os.urandom(8).hex()",
  "uuid.uuid4().hex",
  "secrets.token_hex(8)",
];

describe.each(["native", "embedded"].filter((name) => name in RUNNERS))("%s", (name) => {
  const valuesFor = async (sources, jobs) =>
    (await answersTo(await RUNNERS[name](), sources, jobs, { limits })).map(valuesOf);

  test.each(Object.entries(SETTINGS))(
    "what one case sets in %s is gone in the next",
    async (module, code) => {
      const source = `import ${module}\ndef change(): ${code[0]}\ndef look(): return ${code[1]}`;
      const jobs = ["look()", "change()", "look()", "change()", "look()"].map((line) => steps([line]));
      const [before, ...later] = await valuesFor(source, jobs);
      expect(before[0]?.type).toBeUndefined();
      expect(later).toEqual([[null], before, [null], before]);
    },
  );

  test("a student's module is not mistaken for a standard one that an earlier case needed", async () => {
    const files = { "work.py": "import os, calendar, textwrap, _strptime", "textwrap.py": "mine = 1" };
    expect(await valuesFor(files, Array(3).fill(steps(["textwrap.mine"])))).toEqual([[1], [1], [1]]);
  });

  test("a set of the student's objects, their ids and their reprs do not depend on addresses", async () => {
    const lines = [
      "order(Ship)",
      "order(Slim)",
      "by_id()",
      "forgotten()",
      "len_of({Square(1), Square(1)})",
      "names()",
    ];
    const [first, , again] = await valuesFor(SHIPS, [steps(lines), steps(["litter(999)"]), steps(lines)]);
    const [commented] = await valuesFor(`${SHIPS}\n# by someone else`, [steps(lines)]);
    expect([again, commented]).toEqual([first, first]);
    expect(first.slice(0, 5)).toEqual([[1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6], true, 0, 1]);
    expect(first[5][0]).toMatch(/^<work\.Ship object at 0x7f[\da-f]{10}>$/);
  });

  test("the clocks and the system's randomness follow the seed, and vary with it", async () => {
    const source = "import datetime, os, random, secrets, time, uuid";
    const jobs = [1, 2, 1].map((seed) => steps(CHANCES, { seed }));
    const [first, other, again] = await valuesFor(source, jobs);
    for (const [index, line] of CHANCES.entries()) expect(other[index], line).not.toEqual(first[index]);
    expect(again).toEqual(first);
  });

  test("it is one day in UTC, and time passes", async () => {
    const source = `import datetime, time
def took(clock):
    start = clock()
    return clock() - start > 0
def think():
    end, laps = time.time() + 0.1, 0
    while time.time() < end: laps += sum(n for n in range(999))
    return laps > 0`;
    const lines = [
      "datetime.date.today().isoformat()",
      "time.strftime('%H %z')",
      "time.mktime(time.localtime(86400))",
      ...["time", "perf_counter", "process_time"].map((clock) => `took(time.${clock})`),
      "think()",
    ];
    expect(await valuesFor(source, [steps(lines)])).toEqual([
      ["2026-09-16", "12 +0000", { float: "86400.0" }, ...Array(4).fill(true)],
    ]);
  });
});

test("on the embedded Python, a file has the time at which it was written", async () => {
  const source = `import os, time
def age():
    time.sleep(60)
    open("note", "w").close()
    time.sleep(5)
    return round(time.time() - os.path.getmtime("note"))`;
  expect((await answersTo(await RUNNERS.embedded(), source, [steps(["age()"])])).map(valuesOf)).toEqual([
    [5],
  ]);
});

test("the embedded Python's limit is an amount of work", async () => {
  const source = "def spin(laps):\n    for _ in range(laps): pass";
  const jobs = [1_970_000, 2_010_000].map((laps) => steps([`spin(${laps})`], { cpuSeconds: 0.05 }));
  const answers = await answersTo(await RUNNERS.embedded(), source, jobs);
  expect(answers.map(({ stop }) => stop?.reason)).toEqual([undefined, "cpu"]);
});

test("the embedded Python stops a loop that changes nothing at once, and no loop that gets anywhere", async () => {
  const source = `import itertools, time
def stuck(items):
    while items:
        largest = max(items)
def counted():
    for _ in itertools.repeat(None, 2_000_000): pass
def timed():
    end = time.time() + 0.04
    while time.time() < end: counted
def tiny(x=1.0):
    while x < 1.000001: x += 1e-12`;
  // Running to this limit would take days.
  const jobs = ["counted()", "timed()", "tiny()", "stuck([1, 2])"].map((line) =>
    steps([line], { cpuSeconds: 1e5 }),
  );
  const stops = (await answersTo(await RUNNERS.embedded(), source, jobs)).map(({ stop }) => stop);
  expect(stops).toMatchObject([
    undefined,
    undefined,
    undefined,
    { reason: "cpu", frames: [{ function: "stuck" }] },
  ]);
});
