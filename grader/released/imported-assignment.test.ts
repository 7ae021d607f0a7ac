// An assignment that release fc77db7 imported from pytest and unittest files still grades as it did.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { check, type Result } from "../index.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { shipshape } from "../testing/shipshape.ts";

// `shop/` is what its `cases import` wrote, stand-ins included, and `results/` what its `check` gave for `work/`.
// The archive is never made again.
const archive = readFileSync(new URL("fixtures/fc77db7-imported.json.br", import.meta.url));
const folder = temporaryFolder(JSON.parse(brotliDecompressSync(archive).toString()));

const verdicts = ({ sections }: Result) =>
  sections.flatMap(({ id, cases }) =>
    cases.map(({ name, points, status }) => ({ id, name, points, passed: status === "passed" })),
  );

test.each([
  ["right", 60],
  ["faulty", 36.96],
  ["half", 18],
])("%s work gets its %d, case by case", async (work, score) => {
  const result = await check(join(folder, "work", work), { assignment: join(folder, "shop") });
  const released = JSON.parse(readFileSync(join(folder, `results/${work}.json`), "utf8"));
  expect(result.score).toBe(score);
  expect(verdicts(result)).toEqual(verdicts(released));
});

test("it is still valid", async () => {
  const { stdout } = await shipshape(["cases", "validate", "shop"], { cwd: folder });
  expect(stdout).toContain("shop is valid: 15 cases in 6 sections");
});
