import { chmodSync, copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { writeSample } from "../../../submissions/samples.ts";
import { hashOf, toText } from "../../support/files.ts";
import { temporaryFolder } from "../../testing/folders.ts";
import { gradeSample } from "../../testing/grade-sample.ts";
import { hasPandas, hasPython } from "../../testing/machine.ts";
import { sampleFolder } from "../../testing/samples.ts";
import { oneCase, TINY_MANIFEST } from "../../testing/tiny-assignment.ts";
import { unzipped } from "../../testing/zips.ts";
import { packed, TINY_WITH_POLICY } from "../fixtures/packs.ts";

let zip: Record<string, Uint8Array>;

/** The folder /autograder as Gradescope lays it out, open to every user. */
function autograder(more = {}, files = zip) {
  const source = Object.entries(files).map(([path, content]) => [`source/${path}`, content]);
  const root = temporaryFolder({
    ...Object.fromEntries(source),
    "submission_metadata.json": "{}",
    "results/stdout": "",
    ...more,
  });
  copyFileSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  for (const path of ["", "run_autograder"]) chmodSync(join(root, path), 0o755);
  return root;
}

async function run(root, { wrapper = [], path = dirname(process.execPath) } = {}) {
  const [program, ...args] = [...wrapper, join(root, "run_autograder")];
  const { stdout } = await execa(program, args, {
    cwd: root,
    env: { PATH: path + delimiter + process.env.PATH },
  });
  return { ...JSON.parse(readFileSync(join(root, "results/results.json"), "utf8")), stdout };
}

describe.skipIf(process.platform !== "linux")("the Gradescope pack", () => {
  beforeAll(async () => {
    zip = await unzipped(readFileSync(await packed("gradescope", "board-ship")));
  });

  test("scores as `check` does, and explains hidden failures to staff alone", async () => {
    const root = autograder();
    await writeSample("board-ship/hard-coded-answers", join(root, "submission"));
    const { stdout, ...results } = await run(root);
    const expected = await gradeSample("board-ship", await sampleFolder("board-ship/hard-coded-answers"));
    const cases = expected.sections.flatMap((section) => section.cases);
    expect(results.score).toBe(expected.score);
    expect(results.tests.map(({ visibility }) => visibility)).toEqual(
      cases.map(({ hidden }) => (hidden ? "after_published" : "visible")),
    );
    const { name } = cases.find(({ hidden, failure }) => hidden && failure);
    expect(stdout).toContain(name);
    expect(JSON.stringify(results)).not.toContain(name);
  });

  test.skipIf(!hasPython)(
    "keeps the cases and results from student code where the kernel has no Landlock",
    async () => {
      const root = autograder({ "submission/battleship.py": "" });
      const attempts = [
        ["source/assignment.json", "r"],
        ["results/results.json", "a"],
        ["submission_metadata.json", "r"],
      ];
      const probe = `reached = 0
for path, mode in ${JSON.stringify(attempts.map(([path, mode]) => [join(root, path), mode]))}:
    try:
        open(path, mode).close()
        reached += 1
    except OSError:
        pass
raise ValueError(f"reached {reached} files")
`;
      writeFileSync(join(root, "submission/battleship.py"), probe);
      const wrapper = ["python3", join(import.meta.dirname, "../fixtures/without_landlock.py")];
      const { output, extra_data } = await run(root, { wrapper });
      expect(output).toContain("ValueError: reached 0 files");
      expect(extra_data.isolation.mechanisms).not.toContain("landlock");
    },
  );

  test.runIf(hasPandas && process.getuid?.() === 0)(
    "without Landlock, code that needs numpy runs as a user who cannot read the cases",
    async () => {
      const assignment = temporaryFolder({
        "assignment.yaml": `${TINY_MANIFEST}packages: [numpy]\n`,
        "a.yaml": oneCase("- { run: peek(), raises: PermissionError }"),
      });
      const files = await unzipped(readFileSync(await packed("gradescope", assignment)));
      expect(toText(files["requirements.txt"])).toMatch(/^numpy==[\d.]+\n$/);
      const root = autograder({ "submission/work.py": "" }, files);
      const cases = JSON.stringify(join(root, "source/assignment.json"));
      writeFileSync(join(root, "submission/work.py"), `import numpy\ndef peek(): open(${cases})`);
      const wrapper = ["python3", join(import.meta.dirname, "../fixtures/without_landlock.py")];
      const { score, extra_data } = await run(root, {
        wrapper,
        path: `${dirname(process.execPath)}:/usr/bin`,
      });
      expect([score, extra_data.isolation.mechanisms]).toEqual([
        10,
        ["seccomp", "unprivileged-user", "rlimits"],
      ]);
    },
  );

  test.each([
    ["work.ts", 'export function greet() { console.log("hello"); }', TINY_WITH_POLICY],
    [
      "work.py",
      "import sys\nFRAME = sys._getframe\ndef one(): return 1\n",
      {
        "assignment.yaml": TINY_MANIFEST,
        "a.yaml": "section: only\ncases: [{ test: tests/test_a.py }]",
        "tests/test_a.py": "import work\nassert work.one() == 1\n",
      },
    ],
  ])("gives no points for a %s whose score `grade` would hold", async (file, work, assignment) => {
    const files = await unzipped(readFileSync(await packed("gradescope", temporaryFolder(assignment))));
    const results = await run(autograder({ [`submission/${file}`]: work }, files));
    expect(results).toMatchObject({ score: 0, extra_data: { fault: "held", scoreSoFar: 10, letter: null } });
    expect(results.output).toContain("not your grade");
    expect(results.tests.filter(({ score }) => score)).toEqual([]);
  });

  test("tells a student who sent two versions to choose one", async () => {
    const results = await run(
      autograder({ "submission/a/battleship.py": "a = 1", "submission/b/battleship.py": "b = 1" }),
    );
    expect(results).toMatchObject({ score: 0, extra_data: { fault: "submission" } });
    expect(results.output).toContain("a/battleship.py, b/battleship.py");
  });

  test.each([
    ["damaged cases", { "source/assignment.json": "{" }, "The autograder failed."],
    [
      "a crash",
      { "source/grader/gradescope.mjs": "process.kill(process.pid, 'SIGKILL')" },
      "crashed with status 137",
    ],
  ])("owns up to %s", async (_, damage, words) => {
    const results = await run(autograder({ "submission/battleship.py": "", ...damage }));
    expect(results).toMatchObject({ score: 0, extra_data: { fault: "grader" } });
    expect(results.output).toContain(words);
    expect(results.output).toContain("no fault of your submission");
  });

  test("owns up to having no working Node", async () => {
    const root = autograder({ "bin/node": "#!/bin/sh\nexit 1\n" });
    chmodSync(join(root, "bin/node"), 0o755);
    expect((await run(root, { path: join(root, "bin") })).output).toContain("setup.sh must have failed");
  });

  test.skipIf(process.arch !== "x64")(
    "setup.sh installs Node only if the release's own list has its checksum",
    async () => {
      const script = toText(zip["setup.sh"]);
      const [, version] = /^NODE_VERSION=(.*)/m.exec(script);
      const release = `node-v${version}-linux-x64`;
      const mirror = temporaryFolder({
        [`v${version}/${release}/bin/node`]: "#!/bin/sh\necho the pinned one\n",
      });
      const folder = join(mirror, `v${version}`);
      await execa("tar", ["-czf", `${release}.tar.gz`, release], { cwd: folder });
      const root = temporaryFolder({ "source/setup.sh": script });
      const setUp = (list) => {
        if (list) writeFileSync(join(folder, "SHASUMS256.txt"), list);
        return execa("bash", [join(root, "source/setup.sh")], {
          env: { NODE_MIRROR: pathToFileURL(mirror).href },
          reject: false,
        });
      };

      const listOf = (hash) => `${hashOf("")}  ${release}.tar.xz\n${hash}  ${release}.tar.gz\n`;
      for (const [list, words] of [
        [undefined, "Could not download"],
        [listOf(hashOf("another archive")), "does not have the checksum"],
        [`${hashOf("")}  ${release}.tar.xz\n`, "does not have the checksum"],
      ]) {
        expect(await setUp(list)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(words) });
        expect(existsSync(join(root, "node"))).toBe(false);
      }
      const hash = hashOf(readFileSync(join(folder, `${release}.tar.gz`)));
      expect(await setUp(listOf(hash))).toMatchObject({ exitCode: 0, stdout: "the pinned one" });
    },
  );
});
