import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../library/assignments.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { runner } from "./fixtures/bench.ts";
import { readFolder } from "./folder.ts";
import { init } from "./init.ts";
import { SCHEMA_LINE } from "./schema-line.ts";
import { validate } from "./validate.ts";

test("a blank assignment is valid, whatever its folder is called", async () => {
  const folder = join(temporaryFolder(), "Semaine 3: Élèves");
  await init(folder);
  const { assignment, problems } = await validate(await readFolder(folder), runner);
  expect(problems).toEqual([]);
  expect(assignment).toMatchObject({ id: "semaine-3-eleves", title: "Semaine 3: Élèves" });
});

test("a copy grades like its original, and each file's schema line leads to its schema", async () => {
  const folder = temporaryFolder();
  const written = await init(folder, "board-ship");
  expect((await loadAssignment(folder)).fingerprint).toBe((await loadAssignment("board-ship")).fingerprint);
  expect(written.filter((path) => path.endsWith(".ts"))).toEqual([]);
  for (const path of written.filter((name) => /^(?!audit).*\.yaml$/.test(name))) {
    const target = SCHEMA_LINE.exec(readFileSync(join(folder, path), "utf8"))?.[1] ?? "";
    expect(target).toContain(path === "assignment.yaml" ? "assignment.schema" : "case-file.schema");
    expect(existsSync(join(folder, dirname(path), target)), path).toBe(true);
  }
  expect(readFileSync(join(folder, "audit/audit.yaml"), "utf8")).toMatch(/^# samples:/m);
});

test("writes nothing if one of its files exists", async () => {
  const folder = temporaryFolder({ "solution/homework.py": "mine" });
  await expect(init(folder)).rejects.toThrow("homework.py already exists");
  expect(readdirSync(folder)).toEqual(["solution"]);
  expect(readFileSync(join(folder, "solution/homework.py"), "utf8")).toBe("mine");
});

test("one file is the whole solution, whatever lies beside it", async () => {
  const course = temporaryFolder({ "shop.py": "def price():\n    return 1\n", "old.py": "def cost(): ..." });
  const written = await init(join(temporaryFolder(), "shop"), undefined, join(course, "shop.py"));
  expect(written).toEqual(["assignment.yaml", "solution/shop.py"]);
});
