import { expect, test } from "vitest";
import { d2l, ESSAY, grade, SEVEN, sheetOf, TEN, zipFile } from "../batch/fixtures/classes.ts";
import { headingOf } from "../batch/records/flags.ts";
import { CLASS, points, review, SLIP } from "./fixtures/reviews.ts";
import { inboxOf } from "./inbox.ts";

test("a decision is one row, moves on, and can be undone", async () => {
  const { post, score, sheet, session } = await review();
  const heading = session.open.graded.row("banned")?.flags[0]?.heading ?? "";
  const waive = {
    id: "banned",
    action: "waive",
    value: "ternary",
    reason: "Asked first",
    flag: heading,
    next: heading,
  };
  expect(await post("decide", waive)).not.toContain("banned");
  expect([score("banned"), sheet()]).toEqual([10, ["banned,waive,ternary,Asked first"]]);
  expect(await post("decide", waive)).toContain("decided already");
  await post("undo");
  expect([score("banned"), sheet()]).toEqual([0, []]);
  expect(await post("undo")).toContain("nothing to undo");
});

test("one decision about a cause reaches each student at their own line, and at their own cost", async () => {
  const { post, score, session, read, stop } = await review();
  const all = {
    id: ["seven", "lower", "ten"],
    cause: session.open.graded.row("seven")?.causes[0]?.key ?? "",
  };
  await post("decide", { ...all, action: "comment", reason: "Not <b>plus</b>" });
  await post("decide", { ...all, action: "points", reason: "The handout was unclear" });
  expect(await post("decide", { ...all, action: "points", reason: "Again" })).toContain(
    "Nothing was changed",
  );
  expect(["seven", "lower", "ten"].map(score)).toEqual([10, 10, 10]);
  for (const [id, line] of Object.entries({ seven: 2, lower: 4 })) {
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
  const { post, score, session } = await review(
    {
      [d2l(1, late)]: SEVEN,
      [d2l(2, late)]: TEN,
      [d2l(3, onTime)]: SEVEN,
      [d2l(4, onTime)]: `${SEVEN}x = 1 if greet else 2\n`,
    },
    { due: "2031-03-04 23:59", latePenalty: 50 },
  );
  const id = ["1", "2", "3", "4"];
  const cause = session.open.graded.row("3")?.causes[0]?.key ?? "";
  await post("decide", { id, cause, action: "points", reason: "The handout was unclear" });
  expect(id.map(score)).toEqual([5, 5, 10, 0]);
  expect(await post("decide", { id: "3", action: "mend", value: "0", reason: "Too" })).toContain(
    "Nothing was changed",
  );
});

test("staff see the arithmetic of a late penalty", async () => {
  const terms = { due: "2031-03-04 23:59", latePenalty: 50 };
  const { get } = await review({ [d2l(1, "5, 2031 100 PM")]: SEVEN }, terms);
  expect(await get("staff/1.html")).toContain("50% of 7 is 3.5");
});

test("the inbox keeps its order, and shows first what its flag is about", async () => {
  const broken = TEN.replace("):", ")");
  const { get, post, session } = await review(
    { "a/work.py": broken, "a/design.pdf": "%PDF-", "b/work.py": broken, "b/design.pdf": "%PDF-" },
    { assignment: ESSAY },
  );
  const [slip = "", , unmarked = ""] = session.open.graded.row("a")?.flags.map(headingOf) ?? [];
  const atSlip = await get(`staff/a.html?flag=${slip}`);
  expect(atSlip).toMatch(/data-line="1".*<iframe/s);
  expect(atSlip).not.toContain('data-key="f"');
  expect(await get(`staff/a.html?flag=${unmarked}`)).toMatch(/<iframe.*data-key="f".*data-line="1"/s);
  expect(await post("decide", { id: "a", action: "seen", next: slip })).toBe(
    `/staff/b.html?flag=${encodeURIComponent(slip)}`,
  );
});

test("one answer settles all the flags about work that could not be tested", async () => {
  const { get, session } = await review({ "colon/work.py": TEN.replace("):", ")") });
  expect(session.open.graded.row("colon")?.flags.map(({ kind }) => kind)).toEqual(["slip", "load"]);
  expect(inboxOf(session.shown).length).toBe(1);
  const forms = (await get("staff/colon.html?flag="))
    .split("<form")
    .filter((form) => form.includes("Keep the score"));
  expect(forms).toEqual([expect.stringMatching(/value="slip".*value="load"/s)]);
});

test("one click settles a missing document, the same work, and a zero that is out of date", async () => {
  const same = TEN + "numbers = [number * 2 + 1 for number in range(3)]\n".repeat(10);
  const { press, score, session } = await review(
    { "a/work.py": same, "b/work.py": same, "c/work.py": TEN },
    { assignment: ESSAY, adjustments: sheetOf("c,score,0,Nothing came") },
  );
  await press("staff/c.html", "Remove the zero");
  await press("staff/c.html", "Give a mark of");
  await press("", "Give both, who sent no document");
  await press("staff/a.html", "Seen for both");
  expect([inboxOf(session.shown), ["a", "b", "c"].map(score)]).toEqual([[], [6, 6, 6]]);
});

test("points for a cause that only a hidden case shows say nothing of that case", async () => {
  const { post, read, session } = await review();
  const { key = "", title } = session.open.graded.row("seven")?.causes[0] ?? {};
  expect(title).toContain("a secret number");
  await post("decide", { id: "seven", cause: key, action: "points", reason: "The handout was unclear" });
  expect(read("feedback/seven.html")).toContain("The handout was unclear");
  expect(read("feedback/seven.html")).not.toContain("secret");
});

test("a form's score is foretold, and one past the maximum or down to nothing is asked about", async () => {
  const { post, score, sheet } = await review();
  expect(await post("forecast", { ...points("seven", "2"), reason: "" })).toBe("Gives 9");
  expect(await post("decide", points("seven", "200"))).toMatch(/seven above the maximum of 10.*7 → 207/s);
  expect(await post("decide", points("seven", "-20"))).toContain("every point from seven");
  expect(sheet()).toEqual([]);
  await post("decide", { ...points("seven", "4"), confirmed: "yes" });
  await post("decide", points("seven", "-0.5"));
  expect(score("seven")).toBe(10.5);
});

test("a mend at the cost that is offered raises the grade, and one that would lower it is refused", async () => {
  const work = { "a/work.py": SLIP, "b/work.py": SLIP, "c/work.py": SLIP };
  const { post, press, score } = await review(work, { adjustments: sheetOf("c,mend,9,Costly") });
  const mend = { id: "a", action: "mend", value: "7", reason: "Why" };
  expect(await post("forecast", { ...mend, value: "1" })).toBe("Gives 9");
  expect(await post("decide", mend)).toContain("Nothing was changed");
  await press("staff/b.html", "Accept the mend");
  expect(["a", "b"].map(score)).toEqual([4, 7]);
});

test("a message tells what happened, and counts only those to whom it did", async () => {
  const { post, news, session } = await review({
    ...CLASS,
    "two/a/work.py": TEN,
    "two/b/work.py": SEVEN,
    "two/notes.py": "",
  });
  await post("decide", { id: "two", action: "file", value: "notes.py", reason: "Why" });
  expect(news()).toBe("File chosen: two. It is still not graded. The submission is empty.");
  await post("decide", { id: "ten", action: "comment", reason: "Tidy", done: "Marked" });
  expect(news()).toBe("Comment added: ten.");
  const cause = session.open.graded.row("seven")?.causes[0]?.key ?? "";
  await post("decide", { id: "lower", action: "score", value: "5", reason: "By eye" });
  await post("decide", {
    id: ["seven", "lower", "ten"],
    cause,
    action: "points",
    value: "1",
    reason: "Partly",
  });
  expect(news()).toBe("Points given: seven. Score 7 → 8.");
});

test("a zero for all leaves out anyone who sent another file, and later marks take a zero's place", async () => {
  const work = {
    "a/work.py": TEN,
    "b/work.py": TEN,
    "c/work.py": TEN,
    "c/IMG_0041.HEIC": "\0",
    "d/work.py": TEN,
    "d/essay.docx": "\0",
  };
  const { post, press, score, sheet } = await review(work, { assignment: ESSAY });
  await press("", "Give 2 of them");
  expect(sheet()).toEqual(["a,mark,design=0,Its file is missing", "b,mark,design=0,Its file is missing"]);
  const marks = (care: string) => ({
    id: "a",
    action: ["mark", "mark"],
    prefix: ["design.care=", "design.data="],
    value: [care, "1"],
  });
  await post("decide", marks("2"));
  await post("decide", marks("3"));
  expect([score("a"), sheet().slice(1).sort()]).toEqual([
    10,
    ["a,mark,design.care=3,", "a,mark,design.data=1,"],
  ]);
  await post("decide", marks(""));
  expect(sheet().slice(1)).toEqual(["a,mark,design.data=1,"]);
});

test("causes are listed together only under words that are true of all", async () => {
  const { get } = await review({
    "a/work.py": TEN.replace("n):", "n)"),
    "b/work.py": TEN.replace("():", "()"),
    "c/work.py": TEN.replace("2 * n", "2 * number"),
    "d/work.py": TEN.replace("2 * n", "2 * value"),
  });
  const titles = [...(await get("causes")).matchAll(/cause\?key=[^>]*>(.*?)</g)].map(([, title]) => title);
  expect(titles).toEqual([
    expect.stringMatching(/syntax error\D*$/),
    expect.stringContaining("number"),
    expect.stringContaining("value"),
  ]);
});

test("a comment with points is written once, and changed for all who have it or for one", async () => {
  const { get, post, read, score, sheet } = await review();
  const comment = { action: "comment", reason: "Repeated code, -1" };
  await post("decide", { ...comment, id: "ten", value: "work.py:2" });
  await post("decide", { ...comment, id: "seven" });
  expect(["ten", "seven"].map(score)).toEqual([9, 6]);
  expect(await get("staff/lower.html")).toContain('<option value="Repeated code, -1">');

  await post("decide", { everywhere: comment.reason, action: "comment", reason: "Said twice, −0,5" });
  expect(sheet()).toEqual(["ten,comment,work.py:2=-0.5,Said twice", "seven,comment,-0.5,Said twice"]);
  const [, replaces = ""] = /name="replaces" value="(\w+)"/.exec(await get("staff/ten.html")) ?? [];
  await post("decide", { id: "ten", replaces, action: "comment", reason: "Fine after all" });
  expect(["ten", "seven"].map(score)).toEqual([10, 6.5]);
  expect(read("feedback/ten.html")).toMatch(/data-line="2".*Fine after all/);
});

test.each([
  ["Repeated code, -1 mark.", "ten,comment,-1,Repeated code"],
  ["Off by 1, -1 point", "ten,comment,-1,Off by 1"],
  ["It should return 0, -1", undefined],
  ["Repeated code -1", undefined],
])("the comment %j has its points, or is asked about", async (reason, row) => {
  const { post, sheet } = await review({ "ten/work.py": TEN });
  const form = { id: "ten", action: "comment", reason };
  expect((await post("decide", form)).includes("carries no points")).toBe(!row);
  if (!row) await post("decide", { ...form, confirmed: "yes" });
  expect(sheet()).toEqual([row ?? `ten,comment,,${reason}`]);
});

test("a decision about files that were replaced waits beside what changed, and one click keeps or drops it", async () => {
  const adjustments = sheetOf("a,score,6,By eye", "b,score,6,By eye");
  const { out, get, post, press, session } = await review(
    { "a/work.py": SEVEN, "b/work.py": SEVEN },
    { adjustments },
  );
  const [, stamp = ""] = /data-stamp="(\w+)"/.exec(await get("")) ?? [];
  await grade(zipFile({ "a/work.py": TEN, "b/work.py": TEN }), { out });
  expect(await post("decide", { id: "a", action: "score", value: "5", reason: "Why", stamp })).toContain(
    "work of a has changed",
  );
  expect(await get("staff/a.html")).toMatch(/class="differs".*n \+ .*\*/);
  await press("staff/a.html", "Keep it");
  await press("", "Drop it");
  expect(session.open.graded.rows.map(({ score, isFinal }) => [score, isFinal])).toEqual([
    [6, true],
    [10, true],
  ]);
});

test("work that is marked late without a time waits for its days, or for the word that the LMS charges", async () => {
  const work = Object.fromEntries([1, 2, 3].map((id) => [`s_LATE_410${id}_8800${id}_work.py`, TEN]));
  const { press, session } = await review(work, { due: "2031-03-04 23:59", latePenalty: 10 });
  const finals = () => session.open.graded.rows.map(({ score, isFinal }) => isFinal && score);
  await press("staff/4101.html", "Days late", { value: "2" });
  expect(finals()).toEqual([8, false, false]);
  await press("", "The LMS charges");
  expect(finals().slice(1)).toEqual([10, 10]);
});
