import { expect, test } from "vitest";
import { checkText } from "./text.ts";

const setting = { whitespace: "exact" };
const line = (length: number) => `${"1, ".repeat(length / 3)}done\n`;

test("a long list on one line is searched to its end", () => {
  expect(checkText({ matching: "done$" }, line(30_000), "f prints", setting)).toBeUndefined();
  expect(
    checkText({ exact: "done\n" }, line(30_000), "f prints", { ...setting, ignoring: "1, " }),
  ).toBeUndefined();
});

test("a line that is too long to search is named as the reason", () => {
  expect(checkText({ matching: "done$" }, line(300_000), "f prints", setting)?.advice).toContain("too long");
  expect(checkText({ containing: "end" }, line(300_000), "f prints", setting)?.advice).toBeUndefined();
});
