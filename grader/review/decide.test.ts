import { expect, test } from "vitest";
import { d2l, ESSAY, SEVEN, sheetOf, TEN } from "../batch/fixtures/classes.ts";
import { headingOf } from "../batch/records/flags.ts";
import { review } from "./fixtures/reviews.ts";
import { inboxOf } from "./inbox.ts";

test("a decision is one row, moves on, and can be undone", async () => {
  const { post, score, sheet, session } = await review();
  const heading = session.graded.row("banned")?.flags[0]?.heading ?? "";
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
  const { post, score, session, read, stop } = await review();
  const all = { id: ["seven", "lower", "ten"], cause: session.graded.row("seven")?.causes[0]?.key ?? "" };
  await post("decide", { ...all, action: "comment", reason: "Not <b>plus</b>" });
  await post("decide", { ...all, action: "points", reason: "The handout was unclear" });
  expect(await post("decide", { ...all, action: "points", reason: "Again" })).toContain("already");
  expect(["seven", "lower", "ten"].map(score)).toEqual([10, 10, 10]);
  for (const id of ["seven", "lower"]) {
    const { line } = session.graded.row(id)?.causes[0] ?? {};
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
  const cause = session.graded.row("3")?.causes[0]?.key ?? "";
  await post("decide", { id, cause, action: "points", reason: "The handout was unclear" });
  expect(id.map(score)).toEqual([5, 5, 10, 0]);
  expect(await post("decide", { id, cause, action: "mend", value: "0", reason: "Too" })).toContain("already");
  await post("decide", { id: "3", action: "mend", value: "0", reason: "Too" });
  expect(session.news?.text).toContain("That includes 3 points given earlier");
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
  const [slip = "", , unmarked = ""] = session.graded.row("a")?.flags.map(headingOf) ?? [];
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
  expect(session.graded.row("colon")?.flags.map(({ kind }) => kind)).toEqual(["slip", "load"]);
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
  await press("", "Give both a mark of");
  await press("staff/a.html", "Seen for both");
  expect([inboxOf(session.graded.rows), ["a", "b", "c"].map(score)]).toEqual([[], [6, 6, 6]]);
});

test("points for a cause that only a hidden case shows say nothing of that case", async () => {
  const { post, read, sheet, session } = await review();
  const { key = "", title } = session.graded.row("seven")?.causes[0] ?? {};
  expect(title).toContain("a secret number");
  await post("decide", { id: "seven", cause: key, action: "points", reason: "The handout was unclear" });
  expect(read("feedback/seven.html")).toContain("The handout was unclear");
  expect(read("feedback/seven.html") + sheet().join()).not.toContain("secret");
});
