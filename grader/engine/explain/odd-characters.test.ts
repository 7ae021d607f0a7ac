import { expect, test } from "vitest";
import { gradeTiny } from "../../testing/tiny-work.ts";

const files = { "a.yaml": "section: only\ncases: [{ name: a, steps: [{ run: f(), returns: 1 }] }]" };

test.each([
  [
    "def f():\n    return “a”\nx = ‘b’",
    /^Line 2 has curly quotes \(“ ”\)\..*straight quotes.* Look at line 3 too\.$/s,
  ],
  ['def f():\n    print("a”)', /^Line 2 has curly quotes \(”\)/],
  [
    "def f():\n\u00a0\u00a0return 1",
    /^Line 2 has a no-break space \(U\+00A0\), marked here: \[U\+00A0\]×2return 1/,
  ],
  ["def f\u200b():\n    return 1", /zero-width character \(U\+200B\), marked here: def f\[U\+200B\]\(\):/],
  ["x = 2 – 1", /a dash \(U\+2013\).*minus sign/s],
  ["x = f（1）", /the character （ \(U\+FF08\).*Retype it as \(/s],
  ['x = "it’s open', /missing colon, bracket or quote/],
])("a syntax error in %j is put down to the right character", async (source, advice) => {
  const { sections } = await gradeTiny(files, source);
  expect(sections[0].cases[0].failure.advice).toMatch(advice);
});
