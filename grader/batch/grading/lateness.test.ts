import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryFolder } from "../../testing/folders.ts";
import { d2l, grade, noRunner, SEVEN, sheetOf, TEN, zipFile } from "../fixtures/classes.ts";
import { latenessOf, parseDeadline, penaltyOf } from "../records/deadline.ts";

const due = "2031-03-04 23:59";

test.each([
  ["2031-03-04T23:59Z", 0, "2031-03-04T23:59:59Z", 0],
  ["2031-03-04T23:59:00Z", 0, "2031-03-04T23:59:01Z", 1],
  ["2031-03-04T23:59-07:00", 0, "2031-03-05T07:00:00Z", 1],
  ["2031-03-04T23:59Z", 0, "2031-03-05T23:59:59Z", 1],
  ["2031-03-04T23:59Z", 0, "2031-03-06T00:00:00Z", 2],
  ["2031-03-04T23:59Z", 15, "2031-03-05T00:14:59Z", 0],
  ["2031-03-04T23:59Z", 15, "2031-03-05T00:15:00Z", 1],
  ["2031-03-04T23:59Z", 15, "2031-03-06T00:14:00Z", 1],
  // The clocks go back on November 2, and forward on March 9.
  ["2031-11-01 23:59 America/New_York", 0, "2031-11-03T04:59:00Z", 1],
  ["2031-11-01 23:59 america/new_york", 0, "2031-11-03T05:00:00Z", 2],
  ["2031-03-08 23:59 America/New_York", 0, "2031-03-09T23:59:00", 1],
  ["2031-03-08 23:59 America/New_York", 0, "2031-03-10T00:30:00", 2],
  ["2031-03-08 23:59 America/New_York", 15, "2031-04-09T00:14:00", 31],
  ["2031-03-08 23:59 America/New_York", 15, "2031-04-09T00:15:00", 32],
])("due %s with %i minutes of grace, work of %s has begun %i days", (written, grace, time, days) => {
  const terms = { due: parseDeadline(written), grace, latePenalty: 60 };
  const lateness = latenessOf({ time }, terms);
  expect([lateness.late, lateness.daysLate ?? 0, penaltyOf(lateness, terms)]).toEqual([
    days > 0,
    days,
    Math.min(100, days * 60),
  ]);
});

test.each([
  ["America/New_York", "2031-10-29T23:59-04:00", "2031-11-06T04:59:59Z"],
  ["America/New_York", "2031-10-29 23:59", "2031-11-06T04:59:59Z"],
  ["Asia/Tokyo", "2031-10-29 23:59 America/New_York", "2031-11-06T04:59:59Z"],
  ["Asia/Tokyo", "2031-10-29T23:59-04:00", "2031-11-06T03:59:59Z"],
  ["Europe/London", "2031-03-01T23:59Z", "2031-11-05T23:59:59Z"],
])(
  "on a computer in %s, with --due %s, an extension is read in the zone of its own date",
  (zone, written, last) => {
    vi.stubEnv("TZ", zone);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(parseDeadline("2031-11-05 23:59", parseDeadline(written).zone).last).toBe(Date.parse(last));
  },
);

test("a zone that does not exist is no deadline", () => {
  expect(parseDeadline("2031-11-05 23:59 America/Springfield")).toBeUndefined();
});

const download = () =>
  zipFile({
    [d2l(1, "4, 2031 900 PM")]: SEVEN,
    [d2l(1, "6, 2031 900 PM")]: TEN,
    [d2l(2, "4, 2031 900 PM")]: SEVEN,
    [d2l(2, "8, 2031 900 PM")]: TEN,
    [d2l(3, "4, 2031 800 PM")]: TEN,
    [d2l(3, "4, 2031 900 PM")]: SEVEN,
    [d2l(4, "4, 2031 900 PM")]: "",
    [d2l(4, "5, 2031 900 PM")]: TEN,
    [d2l(5, "4, 2031 900 PM")]: SEVEN,
    [d2l(5, "5, 2031 900 PM", "work.zip")]: "damaged",
  });

test("staff are told of an attempt that the deadline passes over, and an extension lets it count", async () => {
  const adjustments = sheetOf("2,due,2031-03-08 21:00,Ill");
  const { outcomes, record } = await grade(download(), { due, adjustments });
  expect(outcomes).toMatchObject({ 1: 7, 2: 10 });
  expect(record("1").flags).toMatchObject([{ kind: "later-attempt", time: "2031-03-06T21:00:00" }]);
  expect([record("2").flags, record("2").attempt.late]).toEqual([[], false]);
});

test("under a penalty the best attempt counts, the page shows the sum, and a rerun runs none again", async () => {
  const path = download();
  const { out, outcomes, read, record } = await grade(path, { due, latePenalty: 10 });
  expect(outcomes).toEqual({ 1: 8, 2: 7, 3: 10, 4: 9, 5: 7 });
  expect(read("feedback/1.html")).toMatch(
    "2 days begun at 10% a day is 20%, and 20% of 10 is 2, which leaves 8.",
  );
  expect(record("1").lateness).toMatchObject({ days: 2, percent: 20, points: 2 });
  expect(record("5").flags[0].message).toMatch("could not be graded, and might be their best");
  const adjustments = sheetOf("1,points,1,Regrade", "4,due,2031-03-05 23:59,Ill");
  const again = await grade(path, { out, adjustments }, noRunner);
  expect(again.outcomes).toEqual({ ...outcomes, 1: 9, 4: 10 });
});

test("work that is late without a time has no final score, until staff give the days or the LMS charges", async () => {
  const late = ["one_LATE_4101_1_work.py", "two_LATE_4102_2_work.py", "three_LATE_4103_3_work.py"];
  const canvas = zipFile(Object.fromEntries([...late, "four_4104_4_work.py"].map((name) => [name, TEN])));
  const rows = [
    "4101,due,2031-03-09 10:00,Ill",
    "4101,seen,,",
    "4102,late,2,By the clock",
    "4103,late,0,Ill",
  ];
  const { out, outcomes, summary, read } = await grade(canvas, {
    due,
    latePenalty: 10,
    adjustments: sheetOf(...rows),
  });
  expect(outcomes).toEqual({ 4101: "not final", 4102: 8, 4103: 10, 4104: 10 });
  expect(read("canvas.csv")).not.toContain("4101");
  expect(read("feedback/4102.html")).toContain("2 days begun at 10% a day is 20%");
  expect(summary.warnings.join()).toMatch(/Canvas gives no times.*\(due for 4101\) has no effect/);
  const charged = await grade(canvas, { out, adjustments: sheetOf(...rows, "*,late,lms,") }, noRunner);
  const twice = await grade(
    canvas,
    { out, adjustments: sheetOf("*,late,lms,", "4101,percent,10,Late") },
    noRunner,
  );
  expect([twice.summary.needALook, twice.rows[4101].notes]).toEqual([
    1,
    expect.stringContaining("charged twice"),
  ]);
  expect(charged.outcomes).toEqual({ ...outcomes, 4101: 10 });
  await expect(grade(temporaryFolder({ "a/work.py": TEN }), { latePenalty: 10 })).rejects.toThrow(
    "give --due",
  );
});

test("each attempt competes with its own decisions, so handing in a fix never lowers a grade", async () => {
  const slip = TEN.replace("2 * n", "2 * m");
  const first = {
    [d2l(1, "4, 2031 900 PM")]: slip,
    [d2l(2, "4, 2031 900 PM")]: SEVEN,
    [d2l(3, "4, 2031 900 PM")]: SEVEN,
  };
  const adjustments = sheetOf("1,mend,0.5,A typo", "2,points,2.5,Nearly", "3,points,1,Nearly");
  const options = { due, latePenalty: 10, adjustments };
  const { out } = await grade(zipFile(first), options);
  const fixes = Object.fromEntries([1, 2, 3].map((id) => [d2l(id, "5, 2031 900 AM"), TEN]));
  const { rows, outcomes } = await grade(zipFile({ ...first, ...fixes }), { out });
  expect([outcomes, rows[3].score_so_far]).toEqual([{ 1: 9.5, 2: 9.5, 3: "not final" }, "9"]);
  expect((await grade(zipFile({ ...first, ...fixes }), options)).outcomes[1]).toBe(9.5);
});

test("under a penalty, staff are told of a later document, and can choose it", async () => {
  const final = d2l(1, "5, 2031 900 AM", "design.pdf");
  const path = zipFile({ [d2l(1, "4, 2031 900 PM", "design.pdf")]: "%PDF-draft", [final]: "%PDF-final" });
  const options = { assignment: "board-ship-design", due, latePenalty: 10 };
  const { record } = await grade(path, options);
  expect(record("1").flags[0]).toMatchObject({ kind: "later-attempt", time: "2031-03-05T09:00:00" });
  const adjustments = sheetOf(`1,file,"${final}",The final one`, "1,mark,design=10,");
  const { outcomes, read, summary } = await grade(path, { ...options, adjustments });
  expect([outcomes, read("code/1/design.pdf"), summary.needALook]).toEqual([{ 1: 9 }, "%PDF-final", 0]);
});
