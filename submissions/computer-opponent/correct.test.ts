// One seed and a few bots by default. SHIPSHAPE_SEEDS=50 runs that many seeds, and every variant of the harder bot.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../grader/testing/folders.ts";
import { gradeSample } from "../../grader/testing/grade-sample.ts";

const isExhaustive = process.env.SHIPSHAPE_SEEDS !== undefined;
const seeds = Array.from({ length: Number(process.env.SHIPSHAPE_SEEDS ?? 1) }, (_, index) => index + 1);

const samples = readdirSync(import.meta.dirname).filter((name) => /^correct[^.]*$/.test(name));
const paths = [
  "cases/computer-opponent/solution",
  ...samples.map((name) => `submissions/computer-opponent/${name}`),
];

test.each(paths.flatMap((path) => seeds.map((seed) => [path, seed])))("%s on seed %i", async (path, seed) => {
  const result = await gradeSample("computer-opponent", path, { seed });
  expect(result).toMatchObject({ score: 100, letter: "A", violations: [] });
});

const ordersOf = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item, index) => ordersOf(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));

const PICKS = { first: "$1[0]", last: "$1[-1]", random: "random.choice($1)" };
const variants = ordersOf(["(1, 0)", "(-1, 0)", "(0, 1)", "(0, -1)"]).flatMap((order) =>
  Object.keys(PICKS).flatMap((opposite) =>
    Object.keys(PICKS).map((regular) => [order.join(", "), opposite, regular]),
  ),
);
// A step of 76 meets each kind of pick once, each with another order.
const chosen = isExhaustive ? variants : variants.filter((_, index) => index % 76 === 0);

const source = (name) => readFileSync(`${import.meta.dirname}/correct/src/${name}`, "utf8");

function replaced(text, pattern, replacement) {
  expect(text).toMatch(pattern);
  return text.replace(pattern, replacement);
}

test.each(chosen)(
  "a bot that looks %s, and takes the %s opposite or the %s regular candidate",
  async (order, opposite, regular) => {
    let bot = replaced(source("harder_computer.py"), /^DIRECTIONS = .*/m, `DIRECTIONS = [${order}]`);
    bot = replaced(bot, /random\.choice\((opposite)\)/, PICKS[opposite]);
    bot = replaced(bot, /random\.choice\((regular)\)/, PICKS[regular]);
    const folder = temporaryFolder({
      "src/computer_placement.py": source("computer_placement.py"),
      "src/easy_computer.py": source("easy_computer.py"),
      "src/harder_computer.py": bot,
    });
    const { sections } = await gradeSample("computer-opponent", folder, { section: "harder-computer" });
    expect(sections).toMatchObject([{ id: "harder-computer", score: 30 }]);
  },
);
