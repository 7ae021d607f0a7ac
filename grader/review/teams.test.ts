import { expect, test } from "vitest";
import { ESSAY, TEN } from "../batch/fixtures/classes.ts";
import { ANN, BOB, CY, review, teamClass } from "./fixtures/reviews.ts";
import { inboxOf } from "./inbox.ts";

test("a team's document is marked once, and a member can still be treated apart", async () => {
  const { get, post, news, score, session, sheet } = await review(
    teamClass({ "work.py": TEN, "design.pdf": "%PDF-" }),
    { assignment: ESSAY },
  );
  const idsOn = async (path: string) => {
    const [form = ""] = /data-rubric.*?<\/form>/s.exec(await get(path)) ?? [];
    return [...form.matchAll(/name="id" value="(\w+)"/g)].map(([, id = ""]) => id);
  };
  const mark = async (path: string, care: string) =>
    post("decide", {
      id: await idsOn(path),
      action: ["mark", "mark"],
      prefix: ["design.care=", "design.data="],
      value: [care, "1"],
    });
  expect(inboxOf(session.shown).map(({ members }) => members.length)).toEqual([1, 2]);

  await mark(`staff/${BOB}.html`, "3");
  expect(news()).toMatch(/^Marked: 2 students of team/);
  expect([sheet().length, inboxOf(session.shown).length]).toEqual([2, 1]);
  await mark(`staff/${BOB}.html?alone`, "1");
  expect([ANN, BOB, CY].map(score)).toEqual([10, 8, 6]);

  expect(await idsOn(`staff/${BOB}.html`)).toEqual([BOB]);
  await mark(`staff/${ANN}.html`, "2");
  expect([ANN, BOB].map(score)).toEqual([9, 8]);
});

test("a team's comment can cost one member less, and any other change to it asks first", async () => {
  const { post, press, read, score, sheet } = await review(teamClass({ "work.py": TEN }));
  await post("decide", {
    id: [ANN, BOB],
    action: "comment",
    value: "work.py:2",
    reason: "Repeated code, -2",
  });
  const alone = `staff/${BOB}.html?alone`;
  expect(await press(alone, "Remove")).toContain("also for Ann");
  expect(await press(alone, "Save", { reason: "Other words, -1" })).toContain("also for Ann");
  await press(alone, "Save", { reason: "Repeated code" });
  expect([ANN, BOB].map(score)).toEqual([8, 10]);
  expect(read(`feedback/${BOB}.html`).match(/Course staff:<\/b> Repeated code/g)).toHaveLength(1);

  await press(`staff/${ANN}.html`, "Remove");
  expect([score(ANN), sheet()]).toEqual([10, [`${BOB},comment,work.py:2,Repeated code`]]);
});
