import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nodeIn } from "../pack/fixtures/packs.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { hasPandas, hasPytest, hasPython, PYTHONS } from "../testing/machine.ts";
import { vendored } from "../testing/packages.ts";
import { shipshape } from "../testing/shipshape.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { gradeTiny } from "../testing/tiny-work.ts";

const listing = (names: string) => ({ "assignment.yaml": `${TINY_MANIFEST}packages: [${names}]\n` });
const casesOf = (...steps: string[]) => ({
  "a.yaml": `section: only\ncases:\n${steps.map((text, index) => `  - { name: c${index}, steps: [${text}] }`).join("\n")}`,
});
const failuresOf = ({ sections }) => sections[0].cases.map(({ failure }) => failure);

/** A package with a data file and some state, which needs another. */
const SITE = {
  "greeter/__init__.py": `import os, queue, shouter
calls = []
def greet():
    calls.append(1)
    with open(os.path.join(os.path.dirname(__file__), "word.bin"), "rb") as file:
        return shouter.shout(file.read()[1:].decode()) * len(calls)
`,
  "greeter/word.bin": Uint8Array.of(255, 104, 105),
  "greeter/settings.yaml": "not: cases",
  "Py_Greeter-1.2.dist-info/METADATA": "Name: Py-Greeter\nVersion: 1.2\n",
  "Py_Greeter-1.2.dist-info/top_level.txt": "greeter\n",
  "shouter.py": "shout = str.upper",
};
const COPIES = Object.fromEntries(Object.entries(SITE).map(([path, text]) => [`packages/${path}`, text]));
const GREETS = casesOf("{ run: greet(), returns: HI }", "{ run: greet(), returns: HI }");
const WORK = "from greeter import greet\n";

describe.each(PYTHONS)("a copied package, on %s", (python) => {
  test.each(["greeter", "py-greeter"])("is imported as %s, and is as new in each case", async (name) => {
    const result = await gradeTiny({ ...listing(name), ...COPIES, ...GREETS }, WORK, { python });
    expect(failuresOf(result)).toEqual([undefined, undefined]);
    expect(result.runtime.packages).toEqual({ Py_Greeter: "1.2" });
  });

  test("is still there after a case that hangs, and cannot be changed", async () => {
    const source = `${WORK}import greeter
def hang(): sum(range(10**9)); sum(range(10**9)); hang()
def spoil(): open(greeter.__file__, "w")`;
    const cases = casesOf(
      "{ run: hang(), returns: 1 }",
      "{ run: spoil(), raises: OSError }",
      "{ run: greet(), returns: HI }",
    );
    const files = {
      ...COPIES,
      ...cases,
      "assignment.yaml": `${listing("greeter")["assignment.yaml"]}limits: { cpu-seconds: 0.2 }`,
    };
    const { sections } = await gradeTiny(files, source, { python });
    expect(sections[0].cases.map(({ status }) => status)).toEqual(["timeout", "passed", "passed"]);
  });

  test("hides no module of the student's behind one that it has imported", async () => {
    const files = { ...listing("greeter"), ...COPIES, "provided/queue.py": "mine = 1" };
    const cases = casesOf("{ run: queue.mine, returns: 1 }");
    expect((await gradeTiny({ ...files, ...cases }, "import queue", { python })).score).toBe(10);
  });

  test("is not replaced by a file of the same name", async () => {
    const files = { ...listing("greeter"), ...COPIES, ...GREETS, "provided/greeter.py": "greet = str" };
    expect((await gradeTiny(files, WORK, { python })).score).toBe(10);
  });

  test("is the assignment's fault if it cannot be imported", async () => {
    const files = { ...listing("broken"), "packages/broken.py": "import nowhere", ...GREETS };
    await expect(gradeTiny(files, WORK, { python })).rejects.toThrow("cannot import broken");
  });

  test("a provided file may be binary", async () => {
    const files = {
      "provided/dot.png": Uint8Array.of(137, 13, 10, 0),
      "a.yaml": oneCase("- run: read()\n  returns: [137, 13, 10, 0]"),
    };
    const source = 'def read(): return list(open("dot.png", "rb").read())';
    expect((await gradeTiny(files, source, { python })).score).toBe(10);
  });
});

describe.runIf(hasPython)("cases vendor", () => {
  const env = { PYTHONPATH: temporaryFolder(SITE) };

  test("copies a package with what it needs, and packs then run with no Python", async () => {
    const manifest = `# Ours\r\n${TINY_MANIFEST.replaceAll("\n", "\r\n")}`;
    const cwd = temporaryFolder({ "assignment.yaml": manifest, ...GREETS });
    const run = (line: string) => shipshape(line.split(" "), { cwd, env });
    expect((await run("cases vendor --add greeter")).stdout).toBe(
      "Copied Py-Greeter 1.2, shouter 0 into packages/.",
    );
    expect(readFileSync(join(cwd, "assignment.yaml"), "utf8")).toBe(
      manifest.replace("sections:", "packages: [greeter]\r\nsections:"),
    );
    expect((await run("cases vendor")).stdout).toContain("nothing to copy");
    rmSync(join(cwd, "packages/greeter/word.bin"));
    await run("cases vendor --update");

    const pack = temporaryFolder({ "work.py": WORK });
    await shipshape(["pack", "student", "--out", pack], { cwd });
    expect(await nodeIn(pack, ["check.mjs"], { PATH: "" })).toMatchObject({ exitCode: 0 });
  });

  test.each([
    ["packages: [shouter] # ours\n", "packages: [shouter, greeter] # ours\n"],
    ["packages:\n  - shouter\n", "packages:\n  - shouter\n  - greeter\n"],
  ])("adds to the list %j, and keeps the file's encoding", async (before, after) => {
    const saved = (list: string) => Buffer.from(`\ufeff${list}${TINY_MANIFEST}`, "utf16le");
    const cwd = temporaryFolder({ "assignment.yaml": saved(before) });
    await shipshape(["cases", "vendor", "--add", "greeter"], { cwd, env });
    expect(readFileSync(join(cwd, "assignment.yaml"), "utf16le")).toBe(saved(after).toString("utf16le"));
  });

  test.each([
    ["greeter", "run: shipshape cases vendor"],
    ["no_such_thing", /Run: .*install (python3-)?no.such.thing$/],
  ])("without it, listing %s stops a class from being graded", async (name, advice) => {
    const files = Object.entries({ ...listing(name), ...GREETS }).map(([path, text]) => [`a/${path}`, text]);
    const cwd = temporaryFolder({ ...Object.fromEntries(files), "class/ann/work.py": WORK });
    const { exitCode, stderr } = await shipshape("grade class --assignment a --out out".split(" "), {
      cwd,
      env,
    });
    expect([exitCode, existsSync(join(cwd, "out/grades.csv"))]).toEqual([2, false]);
    expect(stderr).toMatch(advice);
  });

  test.runIf(hasPytest)("pytest runs on the embedded Python", async () => {
    const files = {
      ...listing("pytest"),
      ...(await vendored("pytest")),
      ...casesOf("{ run: near(), returns: True }"),
    };
    const result = await gradeTiny(
      files,
      "import pytest\ndef near(): return 0.1 + 0.2 == pytest.approx(0.3)",
    );
    expect(result).toMatchObject({ score: 10, runtime: { name: "embedded-python" } });
  });
});

describe.runIf(hasPandas)("compiled packages", () => {
  const SOURCE = `import numpy as np, pandas as pd
def grid(): return np.arange(4).reshape(2, 2) / 2
def total(): return np.arange(4).sum()
def table(): return pd.DataFrame({"name": ["a", "b"], "mark": [1.5, None]})
def marks(): return table().set_index("name")["mark"].fillna(0)
def draws(): return [int(np.random.randint(10**9)), int(np.random.default_rng().integers(10**9))]
def other():
    import pluggy
    return pluggy
`;
  const grade = (...steps: string[]) =>
    gradeTiny({ ...listing("numpy, pandas"), ...casesOf(...steps) }, SOURCE);

  test("run on an installed Python that has them, and arrays and frames are compared and shown", async () => {
    const result = await grade(
      "{ run: grid(), equals: [[0, 0.5], [1, 1.5]] }",
      "{ run: total(), returns: 6 }",
      `{ run: table(), equals-python: '{"name": ["a", "b"], "mark": [1.5, float("nan")]}' }`,
      `{ run: marks(), equals: { "a": 1.49, "b": 0 }, within: 0.02 }`,
      "{ run: other(), raises: ModuleNotFoundError }",
      "{ run: grid(), equals: [[0, 0.5], [1, 2]] }",
    );
    const failures = failuresOf(result);
    expect(failures.slice(0, 5)).toEqual(Array(5).fill(undefined));
    expect(failures[5]).toMatchObject({
      reason: "grid returned the wrong value.",
      actual: "array([[0.0, 0.5], [1.0, 1.5]])",
    });
    expect(result.runtime).toMatchObject({
      name: "python",
      packages: { numpy: expect.any(String), pandas: expect.any(String) },
    });
  });

  test("record writes arrays as what they hold", async () => {
    const cwd = temporaryFolder({
      ...listing("numpy"),
      "a.yaml": oneCase("- run: (np.arange(2), total())"),
      "solution/work.py": "import numpy as np\ndef total(): return np.arange(4).sum()",
    });
    expect((await shipshape(["cases", "record"], { cwd })).stdout).toContain("equals: ([0, 1], 6)");
  });

  test("numpy's random numbers follow the seed", async () => {
    const drawn = async () => failuresOf(await grade("{ run: draws(), returns: 0 }"))[0].actual;
    expect(await drawn()).toMatch(/^\[\d+, \d+\]$/);
    expect(await drawn()).toBe(await drawn());
  });

  test("each pack installs them, asks for them or refuses", async () => {
    const cwd = temporaryFolder({ ...listing("numpy"), ...casesOf("{ run: f(3), returns: 3 }") });
    const out = temporaryFolder({
      "work.py": "import numpy\ndef f(n):\n    items = numpy.arange(n)\n    return len(items) + 1\n",
    });
    const pack = (kind: string) => shipshape(["pack", kind, "--out", out], { cwd });
    expect((await pack("web")).stderr).toContain("numpy is not there");
    await pack("gitlab");
    const read = (path: string) => readFileSync(join(out, path), "utf8");
    expect(read("shipshape-checker/requirements.txt")).toMatch(/^numpy==[\d.]+\n$/);
    expect(read(".gitlab-ci.yml")).toContain("pip install -q -r shipshape-checker/requirements.txt");
    expect(read("HOW-TO-CHECK.md")).toContain("python3 -m pip install numpy\n");

    const check = async (...flags: string[]) =>
      JSON.parse((await nodeIn(out, ["check.mjs", "--format", "json", ...flags])).stdout);
    expect((await check("--isolation", "none")).causes).toEqual([
      expect.not.objectContaining({ slip: expect.anything() }),
    ]);
    const contained = await check();
    if (contained.isolation.level === "kernel") expect(contained.causes[0].slip).toContain("One change");
  });
});
