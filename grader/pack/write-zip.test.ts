import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toBytes, toText } from "../support/files.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { unzipped, zipOf } from "../testing/zips.ts";
import { writeZip } from "./write-zip.ts";

const write = (out, text) => writeZip(out, new Map([["setup.sh", text]]));

test("scripts are executable", async () => {
  const out = join(temporaryFolder(), "pack.zip");
  const modeOf = async (text) => {
    await write(out, text);
    const zip = readFileSync(out);
    // The first entry of the central directory keeps its Unix mode 40 bytes in.
    return zip.readUInt16LE(zip.indexOf("PK\x01\x02") + 40) & 0o777;
  };
  expect([await modeOf("#!/bin/sh"), await modeOf("text")]).toEqual([0o755, 0o644]);
});

test("a zip is replaced only if it is a pack that nobody has edited", async () => {
  const folder = temporaryFolder({ "other.zip": "mine" });
  await expect(write(join(folder, "other.zip"), "1")).rejects.toThrow("Nothing was written");

  const out = join(folder, "new folder", "pack.zip");
  await write(out, "1");
  await write(out, "2");
  const files = await unzipped(readFileSync(out));
  expect(toText(files["setup.sh"])).toBe("2");

  writeFileSync(out, await zipOf({ ...files, "setup.sh": toBytes("mine") }));
  await expect(write(out, "3")).rejects.toThrow("has been edited");
});
