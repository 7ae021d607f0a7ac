import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ESSAY, grade, SEVEN, sharedRunner, sheetOf, TEN } from "../batch/fixtures/classes.ts";
import { openClass } from "../batch/open-class.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { CLASS, points, review } from "./fixtures/reviews.ts";

test("only this machine's own pages, with the token, are answered", async () => {
  const { url, session } = await review();
  const { origin, port } = new URL(url);
  const status = (address: string, headers = {}, method = "GET") =>
    new Promise((resolve) =>
      request(address, { headers, method }, (answer) => resolve(answer.resume().statusCode)).end(
        method === "POST" ? String(new URLSearchParams(points("ten", "1"))) : undefined,
      ),
    );
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{24}\/$/);
  expect(await status(url, { host: `localhost:${port}` })).toBe(200);
  const refused = [
    status(`${origin}/`),
    status(`${origin}/${"x".repeat(24)}/grades.csv`),
    status(url, { host: `other.example:${port}` }),
    status(url, { origin: "http://other.example" }),
    status(`${url}decide`, {}, "POST"),
    status(`${url}decide`, { origin: "null" }, "POST"),
    status(`${url}decide`, { origin: "http://127.0.0.1:1" }, "POST"),
  ];
  expect(await Promise.all(refused)).toEqual(refused.map(() => 403));
  expect(existsSync(session.open.sheet)).toBe(false);
  for (const path of ["settings.json", "document/..%2F/settings.json", "feedback/..%2Findex.html"])
    expect(await status(url + path)).toBe(404);
});

test("a student's file is never an active page", async () => {
  const { url, get } = await review(
    { ...CLASS, "ten/design.pdf": "%PDF-1.4\n", "seven/design.pdf": "<script>alert(2)</script>" },
    { assignment: ESSAY },
  );
  const headers = async (path: string) => Object.fromEntries((await fetch(url + path)).headers);
  const [, path = ""] = /<iframe src="\.\.\/([^#]*)/.exec(await get("staff/ten.html")) ?? [];
  expect(await headers(path)).toMatchObject({
    "content-type": "application/pdf",
    "x-content-type-options": "nosniff",
  });
  expect(await headers(path.replace(".pdf", ".html"))).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": expect.stringMatching(/^attachment/),
    "content-security-policy": expect.stringMatching(/^default-src 'none'/),
  });
  for (const id of ["seven", "lower"]) {
    const page = await get(`staff/${id}.html`);
    expect(page).toContain("&lt;script&gt;alert");
    expect(page).not.toMatch(/<script>alert|<iframe/);
  }
});

test("two TAs who answer one request both show in the inbox, where one click settles it", async () => {
  const [monday, tuesday] = ["monday.csv", "tuesday.csv"].map((name) => join(temporaryFolder(), name));
  const { out, download, get, post, press, score, stop } = await review(CLASS, {}, { adjustments: [monday] });
  await post("decide", points("seven", "2"));
  writeFileSync(tuesday, "id,action,value,reason\nseven,points,1,Theirs\n");
  await openClass(out, { adjustments: [tuesday], newRunner: sharedRunner });
  expect(await get("")).toMatch(/<b>2<\/b> · Why.*<b>1<\/b> · Theirs.*Keep both/s);
  await press("", "Only tuesday.csv");
  expect(score("seven")).toBe(8);
  await post("undo");
  await press("", "Keep both");
  await stop();
  expect((await grade(download, { out })).outcomes.seven).toBe(10);
});

test("a new score replaces one's own, and of two sheets' scores only one can stay", async () => {
  const mine = join(temporaryFolder(), "mine.csv");
  const { get, post, press, sheet, score, news } = await review(
    CLASS,
    { adjustments: sheetOf("seven,score,8,Theirs") },
    { adjustments: [mine] },
  );
  for (const value of ["5", "6"]) await post("decide", { id: "ten", action: "score", value, reason: "Mine" });
  expect(sheet()).toEqual(["ten,score,6,Mine"]);
  await post("decide", { id: "seven", action: "score", value: "9", reason: "Mine" });
  expect(news()).toContain("It waits in the inbox");
  expect(await get("")).not.toContain("Keep both");
  await press("", "Only mine.csv");
  expect(score("seven")).toBe(9);
});

test.each([
  [points("ten", "1,000"), "thousands or decimals"],
  [{ ...points("ten", "1"), reason: " " }, "Give a reason"],
  [points("nobody", "1"), "no student"],
  [{ id: "ten", action: "file", value: "other.py", reason: "Why" }, "other.py"],
])("%j is refused, and leaves the sheet as it was", async (form, why) => {
  const adjustments = sheetOf("seven,points,1,Theirs\n");
  const { post, sheet } = await review({ "ten/work.py": TEN, "seven/work.py": SEVEN }, { adjustments });
  expect(await post("decide", form)).toContain(why);
  expect(sheet()).toEqual(["seven,points,1,Theirs"]);
});

test("an edit made meanwhile is noticed and kept, and so is a decision that it saved over", async () => {
  const adjustments = sheetOf("seven,points,1,Theirs\n");
  const { get, post, score, sheet } = await review(CLASS, { adjustments });
  const stamp = /data-stamp="(\w+)"/.exec(await get("staff/ten.html"))?.[1] ?? "";
  appendFileSync(adjustments, "ten,points,-3,Theirs\n");
  expect(await post("decide", { ...points("ten", "-3"), stamp })).toMatch(
    /changed since this page was shown.*points -3 Theirs.*7 → 4/s,
  );
  expect(await get("")).toContain("sheet.csv changed outside this page");
  expect(score("ten")).toBe(7);

  const saved = readFileSync(adjustments);
  await post("decide", points("lower", "2"));
  expect(sheet()).toEqual(["seven,points,1,Theirs", "ten,points,-3,Theirs", "lower,points,2,Why"]);
  writeFileSync(adjustments, saved);
  expect(await get("")).toContain("1 decision that you made here is no longer in it. Points given: lower.");

  await get("grades.csv");
  appendFileSync(adjustments, "ten,pints,1,Theirs\n");
  expect(await get("grades.csv")).toContain("row 4");
  expect(await get("")).toMatch(/row 4: &quot;pints&quot; is not an action/);
  writeFileSync(adjustments, saved);
  expect(await get("")).not.toContain("pints");
});

test("without the download, the files to choose from are missed aloud, and other decisions still work", async () => {
  const { download, get, post, score } = await review({
    "two/a/work.py": TEN,
    "two/b/work.py": SEVEN,
    "seven/work.py": SEVEN,
  });
  rmSync(download);
  expect(await get("staff/two.html")).toContain("the download must be at");
  expect(await post("decide", { id: "two", action: "file", value: "a/work.py", reason: "Why" })).toContain(
    download,
  );
  await post("decide", points("seven", "1"));
  expect(["two", "seven"].map(score)).toEqual([null, 8]);
});
