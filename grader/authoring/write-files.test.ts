import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toBytes } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { replaceFile } from "./write-files.ts";

test("a file is replaced only if it still holds what was read, and no draft is left", async () => {
  const folder = temporaryFolder({ "a.yaml": "edited meanwhile" });
  const path = join(folder, "a.yaml");
  await expect(replaceFile(path, toBytes("old"), toBytes("new"))).rejects.toThrow(
    "changed while the command ran",
  );
  await replaceFile(path, toBytes("edited meanwhile"), toBytes("new"));
  expect(readFileSync(path, "utf8")).toBe("new");
  expect(readdirSync(folder)).toEqual(["a.yaml"]);
});
