import { expect, test } from "vitest";
import { type Change, messageOf } from "./messages.ts";

const at = (line: number, advice = "look here"): Change => ({ file: "a.py", line, kind: "value", advice });

test("advice that two lines share is said once", () => {
  expect(messageOf([at(2), at(3)], [], 2)).toBe("Lines 2 and 3: look here. Two changes pass 2 more cases.");
});

test("a mend names the earlier ones that it needs", () => {
  expect(messageOf([at(5, "think")], [at(2)], 1)).toBe(
    "Line 5: think. One change here passes 1 more case, once line 2 is put right.",
  );
});
