import { expect, test } from "vitest";
import { gradeTiny } from "../../../testing/tiny-work.ts";

const files = {
  "a.yaml": "section: only\ncases:\n  - { name: a, steps: [x = big(), { run: f(1), returns: 1 }] }",
};
const grade = (top: string, body = "pass") =>
  gradeTiny(
    files,
    `${top}\ndef big(): return list(range(200000))\ndef f(shape):\n    ${body}\n    return shape`,
  );

test.each([
  ["import numpy as np", /imports numpy.*separate package.*Nothing uses it/],
  ["from numpy import shape", /Nothing uses it/],
  ["from numpy import *", /Nothing uses it/],
  ["import os, matplotlib.pyplot as plt", /imports matplotlib.pyplot/],
  ["try: import numpy\nexcept ValueError: pass", /Nothing uses it/],
  ["try: import colorama\nexcept ImportError:\n    print('Install it')\n    exit(1)", /Nothing uses it/],
  ["from pygame import *\nfrom math import *\nsqrt(4)", /imports pygame.*unless a case runs/],
  ["from numpy import random\nimport random\nrandom.random()", /Nothing uses it/],
  ["from numpy import size\ndef g():\n    global size\n    size = 1\ng(), size", /Nothing uses it/],
  ["from cgi import test", /cgi has been removed/],
  ["from math import pi, pie\nassert pi > 3", /imports math.pie/],
  ["import winsound\ndef beep(): winsound.Beep(1, 1)", /only on Windows.*unless a case runs/],
])("`%s` costs nothing, and gets a note", async (top, note) => {
  const { score, notes } = await grade(top);
  expect([score, notes]).toEqual([10, [{ kind: "runtime", message: expect.stringMatching(note) }]]);
});

test.each([
  ["import numpy as np", "np.zeros(1)", /numpy is a separate package/],
  ["from numpy import *", "zeros(1)", /numpy is a separate package/],
  ["import winsound", "winsound.Beep(1, 1)", /winsound is in the standard library, but only on Windows/],
  ["from math import pie", "pie", /Check the spelling/],
])("`%s` with `%s` says what is missing", async (top, body, advice) => {
  const { score, sections } = await grade(top, body);
  expect([score, sections[0].cases[0].failure.advice]).toEqual([0, expect.stringMatching(advice)]);
});
