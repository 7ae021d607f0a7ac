// An output folder of release fc77db7 still opens, and means what it meant. Never change a figure here.
//
// The archive maps paths to bytes, as Latin-1, and is never made again. `out/` is what `grade` and then `review` left
// for `download/`, with the assignment `shop/`, `roster.csv`, a deadline and a late penalty.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { gradeClass } from "../index.ts";
import { serveReview } from "../review/serve-review.ts";
import { temporaryFolder } from "../testing/folders.ts";

function releasedClass() {
  const archive = readFileSync(new URL("fixtures/fc77db7-class.json.br", import.meta.url));
  const files: Record<string, string> = JSON.parse(brotliDecompressSync(archive).toString());
  const folder = temporaryFolder(
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes, "latin1")])),
  );
  const out = join(folder, "out");
  const read = (path: string) => readFileSync(join(out, path), "utf8");
  const grade = () => gradeClass(join(folder, "download"), { out, jobs: 1 });
  return { folder, out, read, grade };
}

const SCORES = { 101: 100, 102: 96, 103: 98, 104: 98, 105: 98, 106: 88.2, 108: 72, 109: 0 };

function expectAsReleased(read: (path: string) => string): void {
  const record = (id: string | number) => JSON.parse(read(`results/${id}.json`));
  expect(Object.keys(SCORES).map((id) => record(id).score)).toEqual(Object.values(SCORES));
  expect(record(101).comments).toEqual([
    { file: "shop.py", line: 10, text: "sum() would say this once" },
    { text: "A tidy piece of work" },
  ]);
  expect(record(102)).toMatchObject({ mended: { points: 2, diff: expect.stringContaining("grams <= 100") } });
  expect(record(102).sections[2].byHand.rubric).toMatchObject([{ score: 6 }, { score: 2 }]);
  expect(record(106)).toMatchObject({ attempt: { number: 2 }, lateness: { days: 1, points: 9.8 } });
  expect(record(107).flags).toMatchObject([{ kind: "slip", seen: true }, { kind: "unmarked" }]);
  expect(read("d2l.csv")).toContain("#109,,0,#");
  // That release wrote the hidden case into the reason.
  expect(read("feedback/103.html")).toContain("The handout was unclear");
  expect(read("feedback/103.html")).not.toContain("7731");
}

test("grade goes on from a folder with marks, mends and comments", async () => {
  const { read, grade } = releasedClass();
  const kept = () => ["adjustments.csv", "history/001/grades.csv", "history/001/changes.csv"].map(read);
  const before = kept();
  const { changes, warnings, notFinal } = await grade();
  expect([changes, notFinal]).toEqual([[], ["107"]]);
  expect(warnings.join()).not.toContain("edited");
  expectAsReleased(read);
  expect(kept()).toEqual(before);
});

test("review opens it", async () => {
  const { out, read } = releasedClass();
  const { url, close } = await serveReview(out);
  const page = await (await fetch(`${url}staff/101.html`)).text().finally(close);
  expect(page).toContain("sum() would say this once");
  expectAsReleased(read);
});

test("its decisions are known to be about the work and the cases that it had", async () => {
  const { folder, grade } = releasedClass();
  const [cases, design] = [
    "shop/cases.yaml",
    "download/101-77001 - Student 101 - Mar 4, 2031 926 PM/design.txt",
  ].map((path) => join(folder, path));
  writeFileSync(cases, readFileSync(cases, "utf8").replace("postage(7731)", "postage(500)"));
  writeFileSync(design, "Another design");
  expect((await grade()).notFinal).toEqual(["101", "103", "107"]);
});
