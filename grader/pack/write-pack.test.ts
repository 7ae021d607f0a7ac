import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toBytes } from "../support/files.ts";
import { zipFiles } from "../support/zip.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { packed, TINY } from "./fixtures/packs.ts";
import { writePack } from "./write-pack.ts";

const HIDDEN =
  "section: only\nhidden: true\ncases: [{ name: two, steps: [{ run: greet(), returns: None }] }]";
const FILES = { ...TINY, "hidden.yaml": HIDDEN };
const SOLUTION = TINY["solution/work.py"];

const course = () =>
  temporaryFolder(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`tiny/${path}`, text])));
const assignment = join(course(), "tiny");

test("the autograder is always a .zip, and never shares a folder with a pack for students", async () => {
  const [first, second] = [temporaryFolder(), temporaryFolder()];
  const { path } = await writePack("gradescope", { assignment, out: first });
  expect(path).toBe(join(first, "autograder.zip"));
  await expect(writePack("web", { assignment, out: first })).rejects.toThrow(
    "a Gradescope autograder (autograder.zip)",
  );
  await writePack("web", { assignment, out: second });
  await expect(writePack("gradescope", { assignment, out: join(second, "staff") })).rejects.toThrow(
    `${second} is a pack for students`,
  );
});

test("a pack around the assignment's own folder is refused", async () => {
  const out = course();
  await expect(writePack("student", { assignment: join(out, "tiny"), out })).rejects.toThrow(
    `the assignment's own files (${join(out, "tiny")})`,
  );
});

test.each([
  ["work.py", SOLUTION, "the model solution"],
  [join("old", "answer.py.bak"), SOLUTION.replaceAll("\n", "\r\n"), "the model solution"],
  ["key.zip", await zipFiles([["work.py", toBytes(SOLUTION)]]), "the model solution"],
  ["more.yaml", `# An older copy\r\n${HIDDEN}`, "hidden cases"],
  [join("next-week", "assignment.yaml"), "", "an assignment's own files"],
])("a folder with %s is refused, and left as it was", async (path, content, what) => {
  const out = temporaryFolder({ [path]: content });
  await expect(writePack("student", { assignment, out })).rejects.toThrow(`${what} (${path})`);
  expect(readdirSync(out)).toHaveLength(1);
});

test("another assignment's pack does not speak of Battleship", async () => {
  const textOf = async (id, kind, paths) => {
    const folder = await packed(kind, id);
    return paths.map((path) => readFileSync(join(folder, path), "utf8")).join();
  };
  const inStudents = ["HOW-TO-CHECK.md", "shipshape-checker/assignment.json"];
  const game = /Battleship|\bbots\b/;
  expect(await textOf(assignment, "student", inStudents)).not.toMatch(game);
  expect(await textOf(assignment, "web", ["index.html", "assignment.json"])).not.toMatch(game);
});

test("set-up that only hidden cases use, and that cannot be left out, is refused", async () => {
  const cases = `${TINY["only.yaml"]}  - { name: two, hidden: true, steps: [{ assert: "PAIR[0] == PAIR[1]" }] }`;
  const leaky = temporaryFolder({ ...TINY, "only.yaml": `set-up: PAIR = [greet(), 4711]\n${cases}` });
  await expect(packed("web", leaky)).rejects.toThrow("only.yaml:1.\n  PAIR = [greet(), 4711]\n");
});
