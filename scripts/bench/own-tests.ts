// Times a course's own file of 50 pytest tests.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { vendorPackages } from "../../grader/authoring/packages/vendor.ts";
import { toBytes } from "../../grader/support/files.ts";
import { builtFile } from "../../grader/support/paths.ts";
import { writeFiles } from "./class-folder.ts";
import { runGrade, runPytest } from "./contenders.ts";
import { timed } from "./measure.ts";
import type { Bench } from "./parts.ts";
import { printHead, printRow } from "./table.ts";

const SOLUTION = `def postage(grams):
    if grams <= 100:
        return 2
    return 2 + (grams - 1) // 100


def initials(name):
    letters = []
    for word in name.split():
        letters.append(word[0].upper())
    return ".".join(letters)


class Cart:
    def __init__(self):
        self.prices = []

    def add(self, price):
        if price < 0:
            raise ValueError("negative price")
        self.prices.append(price)

    def total(self):
        return sum(self.prices)
`;
const SLIPS = [
  ["grams <= 100", "grams >= 100"],
  ["word[0]", "word[1]"],
  ["price < 0", "price <= 0"],
] as const;
const BODIES = [
  (n: number) => `assert postage(${50 * n + 50}) == ${2 + Math.floor((50 * n + 49) / 100)}`,
  (n: number) =>
    `assert initials("${"ada ".repeat(n + 1)}") == "${Array(n + 1)
      .fill("A")
      .join(".")}"`,
  (n: number) => `cart.add(${n})\n    cart.add(0.1)\n    assert cart.total() == pytest.approx(${n}.1)`,
  (n: number) => `with pytest.raises(ValueError):\n        cart.add(${-n - 1})`,
  (n: number) => `cart.add(${n})\n    assert cart.prices == [${n}] and Cart().total() == 0`,
];
const TESTS = BODIES.flatMap((body) => Array.from({ length: 10 }, (_, n) => body(n)));

const TEST_FILE = `import pytest
from shop import Cart, initials, postage

@pytest.fixture
def cart():
    return Cart()
${TESTS.map((body, index) => `\ndef test_${index}(cart):\n    ${body}\n`).join("")}`;

const ASSIGNMENT = {
  "assignment.yaml":
    "format: 1\nid: shop\ntitle: Shop\nfiles: [shop.py]\nsections:\n  - {id: all, title: All, points: 100}\n",
  "cases.yaml": `section: all\ncases:\n${TESTS.map((_, index) => `  - test: tests/test_shop.py::test_${index}\n`).join("")}`,
  "tests/test_shop.py": TEST_FILE,
};

const write = (folder: string, files: Record<string, string>): void =>
  writeFiles(folder, new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)])));

/** Times `grade` against pytest, on a class of which half has a slip, and a `check` with its mends. */
export async function ownTests({ scratch, python, jobs, rounds }: Bench, size: number): Promise<void> {
  const root = mkdtempSync(join(scratch, "own-tests-"));
  const [assignment, folder] = [join(root, "assignment"), join(root, "class")];
  write(assignment, ASSIGNMENT);
  await vendorPackages(assignment, ["pytest"], { python });
  const students = Array.from({ length: size }, (_, index) => {
    const [right, wrong] = SLIPS[index % (2 * SLIPS.length)] ?? ["", ""];
    // The comment keeps two students from sharing one result.
    write(join(folder, `s${index}`), { "shop.py": `${SOLUTION.replace(right, wrong)}# ${index}\n` });
    return { folder: join(folder, `s${index}`) };
  });
  const faulty = SLIPS.reduce((source, [right, wrong]) => source.replace(right, wrong), SOLUTION);
  write(join(root, "faulty"), { "shop.py": faulty });
  const args = [builtFile("shipshape.mjs"), "check", join(root, "faulty"), "--assignment", assignment];
  const check = () => execa(process.execPath, args, { reject: false });
  // Not timed: each compiles the tests once, and keeps that.
  await check();
  const contest = { assignment, folder, students, python, jobs };
  await runPytest({ ...contest, students: students.slice(0, 1) }, join(assignment, "tests"));

  let [pytest, graded, checked] = [0, 0, 0];
  for (let round = 0; round < rounds; round += 1) {
    pytest += (await timed(() => runPytest(contest, join(assignment, "tests"))))[1] / rounds;
    graded += (await timed(() => runGrade({ ...contest, python: "embedded" })))[1] / rounds;
    const [{ stdout }, seconds] = await timed(check);
    if (!stdout.includes("For staff: with")) throw new Error(`No mend was found:\n${stdout}`);
    checked += seconds / rounds;
  }
  printHead(`${TESTS.length} pytest tests: ${size} submissions`, "Way", "Seconds", "Times as long as pytest");
  printRow("pytest, one process each", pytest.toFixed(1), "1");
  printRow("`shipshape grade`", graded.toFixed(1), (graded / pytest).toFixed(2));
  printRow("One `check` of three slips, with mends", checked.toFixed(1), "");
}
