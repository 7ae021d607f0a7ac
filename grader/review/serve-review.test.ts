import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  d2l,
  ESSAY,
  grade,
  SEVEN,
  sharedRunner,
  sheetOf,
  TEN,
  ZERO_TERNARY,
  zipFile,
} from "../batch/fixtures/classes.ts";
import { openClass } from "../batch/open-class.ts";
import type { ClassOptions } from "../batch/plan/options.ts";
import { headingOf } from "../batch/records/flags.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { type ReviewOptions, serveReview } from "./serve-review.ts";

const CLASS = {
  "ten/work.py": TEN,
  "seven/work.py": SEVEN,
  "lower/work.py": `# <script>alert(1)</script>\n\n${SEVEN}`,
  "banned/work.py": ZERO_TERNARY,
};

type Form = Record<string, string | string[]>;

async function review(
  work: Record<string, string> = CLASS,
  grading: Partial<ClassOptions> = {},
  options: ReviewOptions = {},
) {
  const download = zipFile(work);
  const { out, read } = await grade(download, grading);
  const { url, sitting, close } = await serveReview(out, { newRunner: sharedRunner, ...options });
  let closing: Promise<void> | undefined;
  const stop = () => (closing ??= close());
  onTestFinished(stop);
  const get = async (path: string) => (await fetch(url + path)).text();
  /** Gives where the form led, or why it was refused. */
  const post = async (path: string, form: Form = {}) => {
    const body = new URLSearchParams(
      Object.entries(form).flatMap(([name, value]) => [value].flat().map((one) => [name, one])),
    );
    const answer = await fetch(url + path, {
      method: "POST",
      body,
      headers: { origin: new URL(url).origin },
      redirect: "manual",
    });
    return answer.status === 303
      ? answer.headers.get("location")?.replace(new URL(url).pathname, "/")
      : answer.text();
  };
  const score = (id: string) => sitting.graded.row(id)?.score;
  const sheet = () => readFileSync(sitting.sheet, "utf8").trim().split(/\r?\n/).slice(1);
  return { download, out, read, url, sitting, stop, get, post, score, sheet };
}

const points = (id: string, value: string) => ({ id, action: "points", value, reason: "Why" });

test("only this machine's own pages, with the token, are answered", async () => {
  const { url, sitting } = await review();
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
  expect(existsSync(sitting.sheet)).toBe(false);
  for (const path of ["settings.json", "code/ten/..%2F..%2Fsettings.json", "feedback/..%2Findex.html"])
    expect(await status(url + path)).toBe(404);
});

test("a student's file is never an active page", async () => {
  const { url, get } = await review(
    { ...CLASS, "ten/design.pdf": "%PDF-1.4\n", "seven/design.pdf": "<script>alert(2)</script>" },
    { assignment: ESSAY },
  );
  const headers = async (path: string) => Object.fromEntries((await fetch(url + path)).headers);
  expect(await headers("code/ten/design.pdf")).toMatchObject({
    "content-type": "application/pdf",
    "x-content-type-options": "nosniff",
  });
  for (const path of ["code/seven/design.pdf", "code/lower/work.py"])
    expect(await headers(path)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment/),
      "content-security-policy": expect.stringMatching(/^default-src 'none'/),
    });
  expect(await get("staff/ten.html")).toContain("<iframe");
  for (const id of ["seven", "lower"]) {
    const page = await get(`staff/${id}.html`);
    expect(page).toContain("&lt;script&gt;alert");
    expect(page).not.toMatch(/<script>alert|<iframe/);
  }
});

test("a decision is one row, moves on, and can be undone", async () => {
  const { post, score, sheet, sitting } = await review();
  const heading = sitting.graded.row("banned")?.flags[0]?.heading ?? "";
  const waive = {
    id: "banned",
    action: "waive",
    value: "ternary",
    reason: "Asked first",
    flag: heading,
    next: heading,
  };
  expect(await post("decide", waive)).not.toContain("banned");
  expect([score("banned"), sheet()]).toEqual([10, ["banned,waive,ternary,Asked first,banned"]]);
  expect(await post("decide", waive)).toContain("decided already");
  await post("undo");
  expect([score("banned"), sheet()]).toEqual([0, []]);
  expect(await post("undo")).toContain("nothing to undo");
});

test("one decision about a cause reaches each student at their own line, and at their own cost", async () => {
  const { post, score, sitting, read, stop } = await review();
  const all = { id: ["seven", "lower", "ten"], cause: sitting.graded.row("seven")?.causes[0]?.key ?? "" };
  await post("decide", { ...all, action: "comment", reason: "Not <b>plus</b>" });
  await post("decide", { ...all, action: "points", reason: "The handout was unclear" });
  expect(await post("decide", { ...all, action: "points", reason: "Again" })).toContain("already");
  expect(["seven", "lower", "ten"].map(score)).toEqual([10, 10, 10]);
  for (const id of ["seven", "lower"]) {
    const { line } = sitting.graded.row(id)?.causes[0] ?? {};
    expect(read(`feedback/${id}.html`)).toMatch(
      new RegExp(`data-line="${line}".*Course staff:</b> Not &lt;b&gt;plus`),
    );
  }
  expect(read("feedback/ten.html")).not.toContain("plus");
  await stop();
  expect(read("grades.csv")).toContain("lower,lower,graded,10,");
});

test("points for a cause leave nobody better off than a classmate without the bug", async () => {
  const [late, onTime] = ["5, 2031 100 PM", "4, 2031 100 PM"];
  const { post, score, sitting } = await review(
    {
      [d2l(1, late)]: SEVEN,
      [d2l(2, late)]: TEN,
      [d2l(3, onTime)]: SEVEN,
      [d2l(4, onTime)]: `${SEVEN}x = 1 if greet else 2\n`,
    },
    { due: "2031-03-04 23:59", latePenalty: 50 },
  );
  const id = ["1", "2", "3", "4"];
  const cause = sitting.graded.row("3")?.causes[0]?.key ?? "";
  await post("decide", { id, cause, action: "points", reason: "The handout was unclear" });
  expect(id.map(score)).toEqual([5, 5, 10, 0]);
  expect(await post("decide", { id, cause, action: "mend", value: "0", reason: "Too" })).toContain("already");
  await post("decide", { id: "3", action: "mend", value: "0", reason: "Too" });
  expect(sitting.news?.text).toContain("That includes 3 points given earlier");
});

test("staff see the arithmetic of a late penalty", async () => {
  const terms = { due: "2031-03-04 23:59", latePenalty: 50 };
  const { get } = await review({ [d2l(1, "5, 2031 100 PM")]: SEVEN }, terms);
  expect(await get("staff/1.html")).toContain("50% of 7 is 3.5");
});

test("the inbox keeps its order, and shows first what its flag is about", async () => {
  const broken = TEN.replace("):", ")");
  const { get, post, sitting } = await review(
    { "a/work.py": broken, "a/design.pdf": "%PDF-", "b/work.py": broken, "b/design.pdf": "%PDF-" },
    { assignment: ESSAY },
  );
  const [slip = "", , unmarked = ""] = sitting.graded.row("a")?.flags.map(headingOf) ?? [];
  const atSlip = await get(`staff/a.html?flag=${slip}`);
  expect(atSlip).toMatch(/data-line="1".*<iframe/s);
  expect(atSlip).not.toContain('data-key="f"');
  expect(await get(`staff/a.html?flag=${unmarked}`)).toMatch(/<iframe.*data-key="f".*data-line="1"/s);
  expect(await post("decide", { id: "a", action: "seen", next: slip })).toBe(
    `/staff/b.html?flag=${encodeURIComponent(slip)}`,
  );
});

test("two TAs who review one folder follow each other's sheets", async () => {
  const [monday, tuesday] = ["monday.csv", "tuesday.csv"].map((name) => join(temporaryFolder(), name));
  const { out, download, post, score } = await review(CLASS, {}, { adjustments: [monday] });
  writeFileSync(tuesday, "id,action,value,reason\nseven,points,1,Theirs\n");
  await openClass(out, { adjustments: [tuesday], newRunner: sharedRunner });
  await post("decide", points("seven", "2"));
  expect(score("seven")).toBe(10);
  expect((await grade(download, { out })).outcomes.seven).toBe(10);
});

test("one answer settles all the flags about work that could not be tested", async () => {
  const { get, sitting } = await review({ "colon/work.py": TEN.replace("):", ")") });
  expect(sitting.graded.row("colon")?.flags.map(({ kind }) => kind)).toEqual(["slip", "load"]);
  const forms = (await get("staff/colon.html?flag="))
    .split("<form")
    .filter((form) => form.includes("Keep the score"));
  expect(forms).toEqual([expect.stringMatching(/value="slip".*value="load"/s)]);
});

test("a new score replaces one's own, and a conflict with another sheet names both rows", async () => {
  const theirs = sheetOf("seven,score,8,Theirs");
  const mine = join(temporaryFolder(), "mine.csv");
  const { post, sheet, score, download, out, stop } = await review(
    CLASS,
    { adjustments: theirs },
    { adjustments: [mine] },
  );
  for (const value of ["5", "6"]) await post("decide", { id: "ten", action: "score", value, reason: "Mine" });
  expect(await post("decide", { id: "seven", action: "score", value: "9", reason: "Mine" })).toMatch(
    /mine\.csv.*row 3: row 2 of .*sheet\.csv/s,
  );
  expect([sheet(), score("seven")]).toEqual([["ten,score,6,Mine,ten"], 8]);
  await stop();
  expect((await grade(download, { out })).outcomes).toMatchObject({ ten: 6, seven: 8 });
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
  expect(await post("decide", { ...points("ten", "-3"), stamp })).toContain(
    "changed since this page was shown",
  );
  expect(await get("")).toContain("sheet.csv changed outside this page");
  expect(score("ten")).toBe(7);

  const saved = readFileSync(adjustments);
  await post("decide", { ...points("lower", "2"), done: "Points given" });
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
