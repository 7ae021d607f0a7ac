import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fireAt, fireUntilStopped, press, shownHistory } from "../battleship/play/testing/player.ts";
import { solutionWith } from "../battleship/play/testing/stages.ts";
import { ALL_SQUARES } from "../battleship/rules/board.ts";
import { readAssignmentFiles } from "../library/assignments.ts";
import { writePack } from "../pack/write-pack.ts";
import { resultHtml } from "../reports/html/result-html.ts";
import { toText } from "../support/files.ts";
import { packageRoot } from "../support/paths.ts";
import { openPage, PHONE, scrollsSideways } from "../testing/browser.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { gradeSample } from "../testing/grade-sample.ts";
import { chromiumPath, firefoxPath, hasPytest } from "../testing/machine.ts";
import { vendored } from "../testing/packages.ts";
import { sampleFolder } from "../testing/samples.ts";
import { TINY_MANIFEST } from "../testing/tiny-assignment.ts";
import { unzipped, zipOf } from "../testing/zips.ts";

const root = temporaryFolder();
const sample = (path) => join(packageRoot, "submissions", path);
const methods = new Set();

// A plain host that knows only the oldest file types, with each site in a folder below its root.
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const host = createServer(async ({ method, url }, response) => {
  methods.add(method);
  const path = join(root, decodeURIComponent(url).replace(/\/$/, "/index.html"));
  const content = await readFile(path).catch(() => undefined);
  response.writeHead(content ? 200 : 404, {
    "content-type": TYPES[extname(path)] ?? "application/octet-stream",
  });
  response.end(content);
});
const siteUrl = (id) => `http://127.0.0.1:${host.address().port}/cs 1/${id}/`;
const openSite = (id, options) => openPage(siteUrl(id), options);

const packSite = (id, files) =>
  writePack("web", { assignment: temporaryFolder(files), out: join(root, "cs 1", id) });

/** Drops paths on the page, as from a file manager. */
async function drop(page, ...files) {
  await page.locator("#choose-files:enabled").waitFor({ state: "attached" });
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 150,
      y: 150,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Expects the page's scores, section by section, to be those of `check --public`. */
async function expectScoresOf(page, id, path) {
  const result = await gradeSample(id, path, { public: true });
  await page.locator(".report").waitFor();
  const [shown, due] = await page.evaluate(
    (markup) => {
      const read = (report) => [".total", ".scores"].map((part) => report.querySelector(part).textContent);
      return [read(document), read(new DOMParser().parseFromString(markup, "text/html"))];
    },
    resultHtml(result).markup.replaceAll(/ style="[^"]*"/g, ""),
  );
  expect(shown).toEqual(due);
  return result;
}

beforeAll(async () => {
  for (const id of ["board-ship", "computer-opponent"]) {
    // The search for mends takes most of a check's time, and the test of pytest has one.
    const files = Object.fromEntries(await readAssignmentFiles(join(packageRoot, "cases", id)));
    const manifest = `${toText(files["assignment.yaml"])}\nmends: "off"\n`;
    await packSite(id, { ...files, "assignment.yaml": manifest });
  }
  await once(host.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => {
  host.close();
  host.closeAllConnections();
  expect([...methods].filter((method) => method !== "GET")).toEqual([]);
});

// Playwright cannot open a page in the Firefox that people have, which lacks a command that it sends. Puppeteer can.
test.runIf(firefoxPath)(
  "in Firefox, faulty work and endless recursion get the scores of the command line",
  async () => {
    const browser = await launch({ browser: "firefox", executablePath: firefoxPath, timeout: 180_000 });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(180_000);
    await page.goto(siteUrl("board-ship"));
    await page.waitForSelector("#choose-files:enabled");
    const recursing = solutionWith(
      "board-ship",
      "battleship.py",
      "Ship.turns = property(lambda self: self.turns)\nShip.rotate = lambda self, amount: self.turns",
    );
    for (const folder of [sample("board-ship/two-bugs"), recursing]) {
      const { score, causes } = await gradeSample("board-ship", folder, { public: true });
      await page.evaluate(() => document.querySelector(".report")?.remove());
      await (await page.$("#files")).uploadFile(join(folder, "battleship.py"));
      const total = await page.waitForSelector(".report .total");
      expect(await total.evaluate((element) => element.textContent)).toContain(`Score: ${score} /`);
      const marked = await page.$$eval("#code p.at-bad", (lines) =>
        lines.map(({ dataset }) => Number(dataset.line)),
      );
      expect(new Set(marked)).toEqual(new Set(causes.map(({ line }) => line)));
    }
  },
);

// Each page starts a Python of its own, so a test goes on in one page as a student does.
describe.runIf(chromiumPath)("the web checker", () => {
  test("cancels a check for a new drop, shows a load error beside its line, and gives the command line's scores", async () => {
    const page = await openSite("board-ship");
    await page.getByText("Python is ready.").waitFor();
    await drop(page, solutionWith("board-ship", "battleship.py", "while True: pass"));
    await page.getByText(/^Checking /).waitFor();
    await drop(page, sample("board-ship/syntax-error"));
    await page.locator(".report").waitFor();
    expect(await page.locator("#cause-1").innerText()).toContain("SyntaxError");
    for (const selector of ["#cause-1 h3", "#code p.at-bad"]) {
      const { y, height } = await page.locator(selector).boundingBox();
      expect([y > 0, y + height < page.viewportSize().height]).toEqual([true, true]);
    }
    expect(await page.locator("main").innerText()).not.toMatch(/command line|shipshape check| --[a-z]/);

    await page.setViewportSize(PHONE.viewport);
    const correct = sample("board-ship/correct-helper-module");
    await drop(page, correct);
    await page.locator(".report").getByText("correct-helper-module").waitFor();
    const full = await expectScoresOf(page, "board-ship", correct);
    expect(full.score).toBe(full.maxScore);

    const looping = solutionWith(
      "board-ship",
      "battleship.py",
      "def spin(self, amount):\n    while True: pass\nShip.rotate = spin",
    );
    await drop(page, join(looping, "battleship.py"));
    // The page answers while the loop runs.
    await page.getByText("Checking battleship.py…").waitFor();
    expect(await page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeLessThan(1);
    const stopped = await expectScoresOf(page, "board-ship", looping);
    expect(stopped.sections.flatMap(({ cases }) => cases).map(({ status }) => status)).toContain("timeout");

    const faulty = sample("board-ship/two-bugs");
    const choosing = page.waitForEvent("filechooser");
    await page.locator("#choose-files").focus();
    await page.keyboard.press("Enter");
    const chooser = await choosing;
    const zip = await zipOf(Object.fromEntries(await readAssignmentFiles(faulty)));
    await chooser.setFiles({ name: "<b>.zip", mimeType: "application/zip", buffer: Buffer.from(zip) });
    await page.locator(".report").getByText("<b>.zip").waitFor();
    expect((await expectScoresOf(page, "board-ship", faulty)).score).toBeLessThan(full.score);
    expect(await scrollsSideways(page)).toBe(false);

    await drop(page, join(temporaryFolder({ "work.zip": "not a zip" }), "work.zip"));
    expect(await page.getByRole("alert").innerText()).toContain("work.zip cannot be read as a zip");
    expect(await page.locator(".report").count()).toBe(0);
  });

  test("the game runs on the dropped files, pauses at their bug, and goes on with mended ones", async () => {
    const page = await openSite("computer-opponent");
    await drop(page, join(sample("computer-opponent/correct"), "src", "easy_computer.py"));
    for (const name of ["Play against my bots", "Random", "Start the battle"]) await press(page, name);
    expect(await page.locator(".notice").innerText()).toContain("src/computer_placement.py is missing");
    // It paused before the first shot, and has nothing to announce.
    expect(await page.locator(".bulletin").isVisible()).toBe(false);
    for (const name of ["New game", "Check my code"]) await press(page, name);

    const faulty = await sampleFolder("computer-opponent/no-fallback");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose a folder")]);
    await chooser.setFiles(faulty);
    await page.locator(".report").getByText(basename(faulty)).waitFor();
    expect((await expectScoresOf(page, "computer-opponent", faulty)).letter).toBe("B");

    await press(page, "Play against my bots");
    await press(page, "Random");
    await page.getByLabel("Harder bot").check();
    await press(page, "Start the battle");
    expect(await fireAt(page, [0, 0])).toBe("paused");
    expect(await page.locator(".notice").innerText()).toMatch(
      /Drop your mended files.*harder_computer raised IndexError.*judge: shot-position/s,
    );

    const correct = sample("computer-opponent/correct");
    await drop(page, join(correct, "src", "harder_computer.py"));
    await page.getByText("drop all your files together").waitFor();
    await drop(
      page,
      ...["computer_placement", "easy_computer", "harder_computer"].map((name) =>
        join(correct, "src", `${name}.py`),
      ),
    );
    await page.locator(".report").getByText("3 files").waitFor();
    expect((await expectScoresOf(page, "computer-opponent", correct)).score).toBe(100);
    await press(page, "Play against my bots");
    await press(page, "Reload my code and retry");
    expect(await fireUntilStopped(page, ALL_SQUARES.slice(1))).toBe("over");
    expect((await shownHistory(page)).length).toBeGreaterThanOrEqual(16);

    // The closing dialog must not go on blocking the page from behind the report.
    await drop(page, temporaryFolder());
    await page.getByRole("alert").waitFor();
    expect(await page.locator("dialog[open]").count()).toBe(0);
  });

  test.runIf(hasPytest)("runs a course's pytest tests, and finds a mend", async () => {
    await packSite("tiny", {
      ...(await vendored("pytest")),
      "assignment.yaml": `${TINY_MANIFEST}packages: [pytest]\n`,
      "tests/test_work.py": `import pytest\nfrom work import half
def test_even(): assert half(4) == pytest.approx(2)
def test_odd(): assert half(3) == pytest.approx(1.5)`,
      "a.yaml": `section: only\ncases:\n${["even", "odd"].map((name) => `  - { name: ${name}, test: "tests/test_work.py::test_${name}" }`).join("\n")}`,
    });
    const page = await openSite("tiny");
    await drop(page, temporaryFolder({ "work.py": "def half(number):\n    return number // 2\n" }));
    expect(await page.locator(".report").innerText()).toMatch(/5 \/ 10.*line 2.*One change here.*half\(3\)/s);
  });

  test("it shows progress while Python loads, offers the starter files, and names a file that the host lacks", async () => {
    const page = await openSite("board-ship");
    const download = page.waitForEvent("download");
    await page.context().route("**/*.wasm", async (route) => {
      await download;
      await route.fulfill({ status: 404 });
    });
    await page.reload();
    await page.getByRole("progressbar", { name: "Loading Python…" }).waitFor();
    const [saved] = await Promise.all([download, page.getByText("Download the starter files").click()]);
    expect(Object.keys(await unzipped(readFileSync(await saved.path())))).toEqual(
      expect.arrayContaining(["board-ship/battleship.py", "board-ship/main.py"]),
    );
    expect(await page.getByRole("alert").innerText()).toMatch(/no fault of your code.*pyodide\.asm\.wasm/s);
  });

  test("opened as a file, it says what to do instead", async () => {
    const page = await openPage(pathToFileURL(join(root, "cs 1/board-ship/index.html")).href);
    expect(await page.locator("main").innerText()).toContain("This page was opened as a file");
    expect(await page.getByRole("button").count()).toBe(0);
  });
});
