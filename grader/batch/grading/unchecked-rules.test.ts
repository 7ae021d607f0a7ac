import { expect, test } from "vitest";
import { grade, sheetOf, TEN, zipFile } from "../fixtures/classes.ts";

const TERNARY = `export const double = (n: number) => (n ? 2 * n : 0);
export const greet = () => console.log("hello there");
`;

test("code that cannot be searched for the bans has no final score until staff accept it", async () => {
  const ids = ["open", "glanced", "accepted", "scored", "waived"];
  const { read, record, summary } = await grade(
    zipFile({ "python/work.py": TEN, ...Object.fromEntries(ids.map((id) => [`${id}/work.ts`, TERNARY])) }),
    {
      adjustments: sheetOf(
        "glanced,seen,,",
        "accepted,seen,unchecked,",
        "scored,score,0,A ternary",
        "waived,waive,ternary,Allowed",
        "waived,waive,lazy-builtin,Allowed",
      ),
    },
  );
  expect(summary.notFinal).toEqual(["glanced", "open"]);
  expect(read("d2l.csv").match(/#\w+,\d+/g)).toEqual([
    "#accepted,10",
    "#python,10",
    "#scored,0",
    "#waived,10",
  ]);
  expect(record("open")).toMatchObject({
    uncheckedRules: ["ternary", "lazy-builtin"],
    flags: [{ kind: "unchecked" }],
  });
  expect(read("feedback/open.html")).toContain("Course staff decide whether this score stands.");
  expect(read("feedback/open.html")).not.toContain("Full marks");
});
