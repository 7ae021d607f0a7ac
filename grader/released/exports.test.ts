// A program written against the exports of release 7fa7adc still compiles and runs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { releasedFiles } from "./fixtures/unpack.ts";

const cwd = join(import.meta.dirname, "fixtures");

test("it type-checks", async () => {
  const { all, exitCode } = await execa("tsc", { cwd, preferLocal: true, reject: false, all: true });
  expect({ all, exitCode }).toEqual({ all: "", exitCode: 0 });
});

test("it runs on the built package", async () => {
  const { code } = await transform(readFileSync(join(cwd, "program.ts"), "utf8"), { loader: "ts" });
  const args = ["--input-type=module", "-", releasedFiles()];
  const { stdout } = await execa(process.execPath, args, { cwd, input: code });
  expect(stdout).toMatch(/Every export works\.$/);
});
