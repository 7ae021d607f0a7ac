import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { assignmentFolder, bundledAssignmentIds, loadAssignment } from "../library/assignments.ts";
import { PYODIDE_FILES } from "../runners/python/embedded/pyodide-files.ts";
import { toText } from "../support/files.ts";
import { builtFile, packageRoot } from "../support/paths.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { oneCase, TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { unzipped } from "../testing/zips.ts";
import { packed } from "./fixtures/packs.ts";

async function textsIn(folder): Promise<[string, string][]> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  const texts = paths.map(async (path) => {
    const name = relative(folder, path).replaceAll(sep, "/");
    // These are most of a pack, and are copied from Pyodide's package as they are.
    if (PYODIDE_FILES.some((file) => name.endsWith(`pyodide/${file}`))) return [];
    const content = readFileSync(path);
    const inside = name.endsWith(".zip") ? await unzipped(content) : { [name]: content };
    return Object.entries(inside).map(([entry, bytes]) => [entry, toText(bytes)]);
  });
  return (await Promise.all(texts)).flat();
}

/** Pieces of text that only a hidden case or the model solution holds, as they are and as JSON would spell them. */
async function secretsOf(id) {
  const cases = (await loadAssignment(id)).sections.flatMap((section) => section.cases);
  const folder = await assignmentFolder(id);
  const textOf = async (part) =>
    (readdirSync(folder).includes(part) ? await textsIn(join(folder, part)) : [])
      .map(([, text]) => text)
      .join("\n");
  const handedOut =
    (await textOf("starter")) +
    (await textOf("provided")) +
    JSON.stringify(cases.filter(({ hidden }) => !hidden));
  const isSecret = (text) =>
    text.length >= 25 && !handedOut.includes(text) && !handedOut.includes(asJson(text));
  const hidden = cases
    .filter((one) => one.hidden)
    .flatMap(({ name, steps = [] }) => [
      name,
      ...steps.flatMap(({ statement, prints }) => [statement.source, prints ?? ""]),
    ]);
  const solution = (await textOf("solution")).split("\n").map((line) => line.trim());
  return { hidden: [...new Set(hidden)].filter(isSecret), solution: solution.filter(isSecret) };
}

const asJson = (text) => JSON.stringify(text).slice(1, -1);

// Minifying keeps method names and exports, so these find the reference even in a bundle.
const REFERENCE = [
  /\b(addShip|attemptMove|hasBeenUsed|isSunk)\([\w,]*\) ?\{/,
  /\b(easyComputer|harderComputer|findOppositeShot)\b/,
];

// The design document has no code to give away.
describe.each(bundledAssignmentIds().filter((id) => id !== "board-ship-design"))("%s", (id) => {
  test.each(["student", "gitlab", "web"])("the %s pack gives nothing away", async (kind) => {
    const { hidden, solution } = await secretsOf(id);
    expect(solution.length).toBeGreaterThan(10);
    if (id === "board-ship") expect(hidden.length).toBeGreaterThan(50);
    const secrets = [...new Set([...hidden, ...solution].flatMap((text) => [text, asJson(text)]))];
    for (const [path, text] of await textsIn(await packed(kind, id))) {
      expect(path).not.toMatch(/\.map$|solution|\.ts$/);
      expect(
        secrets.filter((secret) => text.includes(secret)),
        path,
      ).toEqual([]);
      expect(
        [...REFERENCE, /\/\/# sourceMappingURL=[\w.]+\.map|base64,eyJ2ZXJzaW9u/, /"hidden":true/].filter(
          (pattern) => pattern.test(text),
        ),
        path,
      ).toEqual([]);
    }
  });
});

test("a pack has fresh inputs with their answers, and not the solution that gave them", async () => {
  const rows =
    "[{ xs: [1, 2], returns: 2 }, { xs: [3, 9, 4, 4], returns: 9 }, { xs: [5, 1, 5], returns: 5 }]";
  const assignment = temporaryFolder({
    "assignment.yaml": TINY_MANIFEST,
    "only.yaml": oneCase(`- run: peak(xs)\n  table: ${rows}`),
    "solution/work.py": "def peak(secret_name):\n    return max(secret_name)\n",
  });
  const texts = await textsIn(await packed("student", assignment));
  expect(texts.filter(([, text]) => text.includes("secret_name"))).toEqual([]);
  const [, json] = texts.find(([path]) => path.endsWith("assignment.json"));
  expect(JSON.parse(json).fresh.only[0].steps[0].returns).toBeDefined();
});

test("the search would find the reference", async () => {
  const { outputFiles } = await build({
    entryPoints: [builtFile("reference.mjs")],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    platform: "node",
  });
  for (const pattern of REFERENCE) expect(outputFiles[0].text).toMatch(pattern);
});

test("no program that goes into a pack is built from the reference", async () => {
  const grader = join(packageRoot, "grader");
  const programs = readdirSync(grader, { recursive: true }).filter((path) =>
    /\.(node|browser)\.ts$/.test(path),
  );
  const { metafile } = await build({
    entryPoints: programs.map((path) => join(grader, path)),
    absWorkingDir: packageRoot,
    bundle: true,
    write: false,
    metafile: true,
    outdir: "unused",
    format: "esm",
    platform: "node",
    packages: "external",
    external: ["*?raw"],
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("grader/cli/packed/student-check.node.ts");
  expect(inputs.filter((path) => /^(reference|cases|submissions)\//.test(path))).toEqual([]);
});

describe("a course's own tests", () => {
  const withTests = (body, more = {}, hidden = false) =>
    temporaryFolder({
      "assignment.yaml": TINY_MANIFEST,
      "only.yaml": `section: only\ncases:\n  - test: tests/test_a.py::T::test_a\n  - { test: tests/test_a.py::T::test_b, hidden: ${hidden} }\n`,
      "tests/test_a.py": `import unittest\nclass T(unittest.TestCase):\n${body}`,
      ...more,
    });

  test("one that hides its errors is left out, with its data", async () => {
    const body =
      "    def test_a(self): f(1234)\n    @hide_errors('No.')\n    def test_b(self): f(4321, 'due.txt')\n";
    const out = await packed("student", withTests(body, { "tests/due.txt": "8765" }));
    const json = readFileSync(join(out, "shipshape-checker/assignment.json"), "utf8");
    expect(json).toContain("f(1234)");
    expect(json).not.toMatch(/f\(4321|due\.txt|test_b/);
    expect(JSON.parse(json).sections[0].withheld).toBe(1);
  });

  test("data that public and hidden tests find by one pattern is refused, until a public test names it", async () => {
    const body = (comment) =>
      `    def load(self, n): open(f"tests/case{n}.txt")\n    def test_a(self): self.load(1)${comment}\n    def test_b(self): self.load(2)  # case2.txt\n`;
    const data = { "tests/case1.txt": "", "tests/case2.txt": "" };
    await expect(packed("student", withTests(body(""), data, true))).rejects.toThrow(
      "may read tests/case1.txt",
    );
    const out = await packed("student", withTests(body("  # case1.txt"), data, true));
    const { tests } = JSON.parse(readFileSync(join(out, "shipshape-checker/assignment.json"), "utf8"));
    expect(Object.keys(tests.shown)).toEqual(["tests/case1.txt", "tests/test_a.py"]);
  });
});
