import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../testing/folders.ts";
import { TINY } from "./fixtures/packs.ts";
import { writePack } from "./write-pack.ts";

const course = () =>
  temporaryFolder(Object.fromEntries(Object.entries(TINY).map(([path, text]) => [`tiny/${path}`, text])));

test("the autograder is always a .zip, and is pointed out if it shares a folder with a pack for students", async () => {
  const folder = course();
  const options = { assignment: join(folder, "tiny"), out: join(folder, "out") };
  expect(await writePack("gradescope", options)).toMatchObject({
    path: join(folder, "out", "autograder.zip"),
    exposed: { secrets: [] },
  });
  const { exposed } = await writePack("web", options);
  expect(exposed).toEqual({ folder: options.out, secrets: ["a Gradescope autograder (autograder.zip)"] });
});

test("a pack around the assignment's own folder is pointed out", async () => {
  const out = course();
  const { exposed } = await writePack("student", { assignment: join(out, "tiny"), out });
  expect(exposed.secrets).toEqual([`the assignment's own files (${join(out, "tiny")})`]);
});
