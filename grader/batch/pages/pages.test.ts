import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { openPage } from "../../testing/browser.ts";
import { chromiumPath } from "../../testing/machine.ts";
import {
  fileWith,
  grade,
  SEVEN,
  SIX_SPACED,
  SIX_TRAILING,
  TEN,
  TEN_FOR_REVIEW,
  ZERO_TERNARY,
  zipFile,
} from "../fixtures/classes.ts";

const MARKUP = "<img src=x onerror=alert(1)> #1?";
let run: Awaited<ReturnType<typeof grade>>;

beforeAll(async () => {
  const work = {
    ten: TEN,
    seven: SEVEN,
    "=1+1": SEVEN,
    [MARKUP]: SIX_TRAILING,
    spaced: SIX_SPACED,
    review: TEN_FOR_REVIEW,
    banned: ZERO_TERNARY,
    broken: "def (",
  };
  const absent = Array.from({ length: 300 }, (_, index) => `z${index},Student ${index}`);
  run = await grade(
    zipFile(Object.fromEntries(Object.entries(work).map(([id, source]) => [`${id}/work.py`, source]))),
    {
      roster: fileWith(["id,name", ...Object.keys(work).map((id) => `${id},${id}`), ...absent].join("\n")),
      adjustments: fileWith('id,action,value,reason\nten,points,-1,"@SUM(A1);=2+2 <b>\x1b"\n'),
    },
  );
});

test("grades.csv has the promised columns, and no cell is a formula", () => {
  expect(run.read("grades.csv")).toMatch(
    /^\ufeffid,name,status,score,max_score,letter,double,greet,submitted,/,
  );
  expect(run.rows["'=1+1"]).toMatchObject({ name: "'=1+1", double: "3", greet: "4" });
  expect(run.read("grades.csv")).toMatch('"1 point taken off: @SUM(A1);=2+2 <b>\\x1b"');
  expect(run.read("canvas.csv")).toMatch("'=1+1,,,'=1+1,,7");
});

test("hidden cases show only in the staff view", () => {
  expect(run.read("feedback/seven.html")).not.toMatch(/61803|61805|123606|a secret number/);
  expect(run.read("staff/seven.html")).toMatch(/a secret number[\s\S]*61803/);
});

test("the summary counts who would gain under each looser policy", () => {
  expect(run.summary.wouldGain).toEqual({ trailing: 1, all: 2 });
});

test.skipIf(!chromiumPath)("the class report works offline, wide and narrow", async () => {
  const url = pathToFileURL(join(run.out, "index.html")).href;
  const page = await openPage(url, { offline: true });
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.reload();
  expect(await page.locator("#looks summary").allTextContents()).toEqual([
    "Nothing was handed in not graded300",
    expect.stringMatching(/^Zero for a banned feature: .*1$/),
    "One slip from a much better grade2",
    "A file does not load1",
    "For review: map (lazy-builtin)1",
  ]);
  const card = (title: string) => page.locator("section", { hasText: title });
  expect(await card("Pass rates").locator("tbody td:nth-child(3)").allTextContents()).toEqual(["63%", "63%"]);
  expect(await card("Most-failed").locator("tbody a").allTextContents()).toEqual([
    "a secret number (hidden)",
    "says hello",
  ]);
  const groups = await card("same cause").locator("details").all();
  expect(await Promise.all(groups.map((group) => group.locator("a").allTextContents()))).toContainEqual([
    "=1+1",
    "seven",
  ]);

  const scores = page.locator("#students .score");
  expect(await scores.count()).toBe(200);
  await page.getByRole("button", { name: "Score" }).dblclick();
  expect((await scores.allTextContents()).slice(0, 9)).toEqual(["10", "9", "7", "7", "6", "6", "0", "0", ""]);
  await page.getByRole("button", { name: "Show all" }).click();
  expect(await scores.count()).toBe(308);

  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole("searchbox").fill("onerror");
  expect(requests).toEqual([url]);
  await page.locator("#students tbody a").click();
  expect(await page.title()).toBe(`Staff view: Doubling: ${MARKUP}`);
});
