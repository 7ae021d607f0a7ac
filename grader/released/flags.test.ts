// Every command and flag of release 7fa7adc is still taken, and its exit statuses hold.
import { expect, test } from "vitest";
import { shipshape } from "../testing/shipshape.ts";
import { releasedFiles } from "./fixtures/unpack.ts";

const each = (flag: string, values: string): string => values.replace(/\S+/g, `${flag} $&`);
const SUITE = "--assignment board-ship";
const PYTHON = "--python embedded";
const WHITESPACE = each("--whitespace", "exact trailing all");
const RUNNING = `--seed 2 ${PYTHON} ${each("--isolation", "auto none")}`;
const FORMATS = each("--format", "text json html gradescope junit");

// The first unknown flag is the one reported. So if that is the last, all before it were taken, and nothing ran.
test.each([
  `check work ${SUITE} --public --section rotate --watch --waive ternary --output o ${WHITESPACE} ${RUNNING} ${FORMATS}`,
  `grade class --out o ${SUITE} --roster r --adjustments a --due 2031-03-04T23:59 --jobs 2 ${WHITESPACE} ${RUNNING}`,
  `pack web ${SUITE} --out o ${WHITESPACE}`,
  `play work ${SUITE} --simulate 2 ${RUNNING}`,
  "play work --port 8000",
  "cases init new --from board-ship",
  `cases validate ${SUITE} ${PYTHON}`,
  `cases record ${SUITE} --update --dry-run ${PYTHON}`,
  `cases tree ${SUITE} --fleet [[(0,0),(1,0)]] --first (0,0) --depth 2 --section s --out o`,
  `cases generate ${SUITE} --count 2 --section s --seed 2 --out o ${PYTHON}`,
  "cases generate board-ship --against work",
  `cases import tests ${SUITE} --section s --main main.py --fleet [[(0,0),(1,0)]] ${PYTHON}`,
  `cases audit ${SUITE} --jobs 2 ${PYTHON}`,
])("shipshape %s", async (line) => {
  const { stderr, exitCode } = await shipshape([...line.split(" "), "--never-a-flag"]);
  expect(stderr).toContain("unknown option '--never-a-flag'");
  expect(exitCode).toBe(2);
});

test("-V gives the version, and -h the kinds of pack", async () => {
  expect((await shipshape(["-V"])).stdout).toMatch(/^\d+\.\d+\.\d+/);
  const { stdout } = await shipshape(["pack", "-h"]);
  for (const kind of ["student", "web", "gradescope", "gitlab"]) expect(stdout).toContain(`"${kind}"`);
});

const cwd = releasedFiles();

test.each([
  ["correct-grid", 0],
  ["syntax-error", 1],
  ["not-there", 2],
])("check on %s exits with %d", async (sample, status) => {
  const args = ["check", `work/board-ship/${sample}`, "--assignment", "suites/board-ship"];
  expect((await shipshape([...args, "--section", "rotate"], { cwd })).exitCode).toBe(status);
});
