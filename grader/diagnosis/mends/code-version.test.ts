import { expect, test } from "vitest";
import { CodeVersion } from "./code-version.ts";

const edited = (...changes) =>
  changes.reduce(
    (version, [old, text]) => {
      const from = version.sourceOf("a.py").indexOf(old);
      return version.with({ file: "a.py", kind: "value", odds: 1, from, to: from + old.length, text });
    },
    new CodeVersion(new Map([["a.py", "a = 1\nb = 2\nc = 3\n"]])),
  );

test("an edit can be taken back from under later ones, on either side of it", () => {
  const version = edited(["2", "20\nd = 4"], ["1", "100"], ["3", "300"]);
  expect(version.without(0).sourceOf("a.py")).toBe("a = 100\nb = 2\nc = 300\n");
  expect(version.without(1).sourceOf("a.py")).toBe("a = 1\nb = 20\nd = 4\nc = 300\n");
  expect(version.originalLine("a.py", 4)).toBe(3);
});

test("it cannot if a later one changed what it wrote", () => {
  expect(edited(["2", "x + y"], ["+", "-"]).without(0)).toBeUndefined();
});
