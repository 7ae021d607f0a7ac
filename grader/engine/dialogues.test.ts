import { expect, test } from "vitest";
import { gradeTiny } from "../testing/tiny-work.ts";

const ASKS_AGAIN = 'dialogue: [{ prompt: "Word?", reply: pear }, { prompt: "Word?" }]';

async function outcomes(work: string, ...keys: string[]) {
  const cases = keys.map((own, index) => `  - { name: case ${index}, script: work.py, ${own} }\n`);
  const { sections } = await gradeTiny({ "a.yaml": `section: only\ncases:\n${cases.join("")}` }, work);
  return sections[0].cases.map(({ status, failure }) => failure?.reason ?? status);
}

test.each([
  'while input("Word? ") != "plum":\n    print("No")',
  'while True:\n    try:\n        if input("Word? ") == "plum": break\n        print("No")\n    except:\n        print("What?")',
  'import sys\ntry:\n    while print("Word? ", end="") or sys.stdin.readline() != "plum\\n":\n        print("No")\nfinally:\n    print("Bye")',
])("a last turn with no reply ends the case while the program waits: %j", async (work) => {
  const exact = `${ASKS_AGAIN}, prints: "Word? No\\nWord? ", ignoring: "\\n$"`;
  expect(await outcomes(work, ASKS_AGAIN, exact)).toEqual(["passed", "passed"]);
});

test.each(['input("Word? ")\nprint("No")', 'input("Word? ")\ninput("Eh? ")'])(
  "a program that does not ask again fails: %j",
  async (work) => {
    expect(await outcomes(work, ASKS_AGAIN)).toEqual([
      'What work.py prints after reply 1, "pear", must include the expected text, but it does not.',
    ]);
  },
);

test("with exit, the program must end", async () => {
  expect(await outcomes('while True: input("Word? ")', `${ASKS_AGAIN}, exit: 0`)).toEqual([
    "work.py asked for more input than was typed.",
  ]);
});

test("a program that reads to the end of its input still gets there", async () => {
  const work = 'import sys\nprint("Total", sum(int(line) for line in sys.stdin))';
  expect(await outcomes(work, "dialogue: [{ reply: 1 }, { reply: 2 }, { prompt: Total 3 }]")).toEqual([
    "passed",
  ]);
});
