// The command, as a TA uses it in a browser.
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import type { Locator, Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { assembleSampleClass } from "../../submissions/sample-class/assemble.ts";
import { ESSAY, sheetOf, TEN } from "../batch/fixtures/classes.ts";
import { gradeClass } from "../index.ts";
import { openPage, PHONE, scrollsSideways } from "../testing/browser.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { chromiumPath } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";
import { CLASS, review, SLIP } from "./fixtures/reviews.ts";

async function startReview(out: string) {
  const server = shipshape(["review", out]);
  const kill = async () => {
    server.kill("SIGKILL");
    await server;
  };
  onTestFinished(kill);
  const printed = await Promise.race([once(server.stdout, "data"), server.then(({ stderr }) => stderr)]);
  expect(String(printed)).toContain("http://");
  return { url: /http\S+/.exec(String(printed))?.[0] ?? "", kill, server };
}

/** Does something that sends a form or follows a link, and waits for the page that it leads to. */
async function going(page: Page, action: () => Promise<unknown>) {
  await page.evaluate(() => {
    document.documentElement.dataset.isOld = "";
    addEventListener("turbo:load", () => delete document.documentElement.dataset.isOld, { once: true });
  });
  await action();
  await page.locator("html:not([data-is-old], [aria-busy])").waitFor();
}

const pressKey = (page: Page, key: string) => going(page, () => page.keyboard.press(key));
const click = (page: Page, name: string) =>
  going(page, () => page.getByRole("button", { name, exact: true }).click());

/** Each student's score, as the table shows it. */
async function shownScores(page: Page, url: string) {
  await page.goto(`${url}students`);
  const rows = await page
    .locator("#students tbody tr")
    .evaluateAll((all) =>
      all.map((row) => [
        row.querySelector("a")?.href.match(/(\w+)\.html/)?.[1],
        row.querySelector(".score")?.textContent,
      ]),
    );
  return Object.fromEntries(rows);
}

/** The scores of a new output folder, which has of the old one only what the cases gave. */
async function regradedScores(download: string, old: string, roster: string) {
  const out = temporaryFolder();
  cpSync(join(old, ".store/results"), join(out, ".store/results"), { recursive: true });
  await gradeClass(download, { roster, adjustments: join(old, "adjustments.csv"), out, jobs: 1 });
  const rows: Record<string, string>[] = parse(readFileSync(join(out, "grades.csv")), {
    columns: true,
    bom: true,
  });
  return Object.fromEntries(rows.map(({ id, score }) => [id, score]));
}

test.skipIf(!chromiumPath)(
  "a TA empties the sample class's inbox, and grade gives the same totals",
  async () => {
    const out = temporaryFolder();
    const { download, roster } = await assembleSampleClass(temporaryFolder());
    await gradeClass(download, { out, roster, jobs: 1 });
    const { url, kill } = await startReview(out);
    const page = await openPage(url);

    await pressKey(page, "j");
    expect(await page.locator("h1").textContent()).toBe("Two versions 4112");
    expect(await page.locator(".differs").first().textContent()).toContain("assert");
    await pressKey(page, "1");
    await pressKey(page, "u");
    expect(await page.locator(".who").textContent()).toMatch(/Two versions.*No score/s);
    await going(page, () => page.getByRole("button", { name: "battleship (1).py" }).click());
    expect(await page.locator(".toast").textContent()).toContain("Two versions. Score 100.");
    for (let turn = 0; turn < 40 && page.url() !== url; turn += 1) {
      const first = (await page.locator("[data-key='1']").allTextContents()).join();
      // The same key twice in a row would be taken for one.
      await page.keyboard.press("Escape");
      await pressKey(page, /mend|score/.test(first) ? "1" : "s");
    }
    expect(await page.locator("h1").textContent()).toBe("The inbox is empty");

    await page.keyboard.press("/");
    await page.keyboard.type("TWÖ-BUGS");
    await pressKey(page, "Enter");
    await going(page, () => page.locator("#students tbody a").click());
    // A link within the page keeps what was typed, and adds no step for Back.
    await page.keyboard.type("cHalf a thought");
    await page.getByRole("link", { name: "Go to line" }).first().click();
    await page.locator(".at-bad:target").waitFor();
    expect(await page.locator("[data-key=c]").inputValue()).toBe("Half a thought");
    await page.locator("[data-key=c]").clear();
    await page.locator("[data-line='3']").click();
    await page.keyboard.type("A <good> name");
    await pressKey(page, "Enter");
    await page.locator("[data-line='7']").click();
    await click(page, "A <good> name");
    expect(
      await page
        .locator(":is([data-line='3'], [data-line='7']) + .at-accent .remark > span")
        .allTextContents(),
    ).toEqual(["Comment: A <good> name", "Comment: A <good> name"]);
    await page.setViewportSize({ width: 360, height: 740 });
    expect(await scrollsSideways(page)).toBe(false);
    await going(page, () => page.goBack());
    expect(await page.locator("#students input").inputValue()).toBe("TWÖ-BUGS");

    await page.goto(`${url}index.html`);
    await going(page, () => page.locator("a[href*='#case-']").first().click());
    await page.locator(`${new URL(page.url()).hash}[open]`).waitFor();

    const scores = await shownScores(page, url);
    await kill();
    expect(scores).toMatchObject({ 4111: "95", 4112: "100", 4113: "0", 4114: "0" });
    expect(await regradedScores(download, out, roster)).toEqual(scores);
    expect(readFileSync(join(out, "feedback/4108.html"), "utf8")).toMatch(
      /data-line="7".*A &lt;good&gt; name/,
    );
  },
);

test.skipIf(!chromiumPath)("a TA marks designs, and grade gives the same totals", async () => {
  const [out, assignment] = [temporaryFolder(), "board-ship-design"];
  const download = temporaryFolder({ "one/design.pdf": "%PDF-1.4\n", "two/My plan.pdf": "%PDF-1.5\n" });
  await gradeClass(download, { out, assignment });
  const { url, kill } = await startReview(out);
  const page = await openPage(`${url}staff/one.html?flag=`);

  expect(await page.locator("iframe").getAttribute("src")).toContain("/document.pdf");
  await page.locator(".item").first().getByRole("button", { name: "3" }).click();
  await page.getByLabel("Data structures").fill("2.5");
  await page.getByLabel("Care").fill("3");
  await page.getByLabel("Care").blur();
  await page.keyboard.type("cWell thought out");
  expect(await page.locator("[name=reason][list=comments]").count()).toBe(1);
  await click(page, "Save and move on");
  expect(await page.locator("h1").textContent()).toBe("two");
  await page.locator("iframe").click();
  await page.waitForFunction(() => document.hasFocus() && document.activeElement === document.body);
  await pressKey(page, "f");

  const scores = await shownScores(page, url);
  await kill();
  expect(scores).toEqual({ one: "8.5", two: "10" });
  const again = await gradeClass(download, { out });
  expect(again.grades.map(({ score }) => score)).toEqual([8.5, 10]);
  expect(readFileSync(join(out, "feedback/one.html"), "utf8")).toContain("Well thought out");
});

/** Clicks twice at one spot, the second time on the page that the first click led to. */
async function doubleClick(page: Page, button: Locator) {
  const { x = 0, y = 0 } = (await button.boundingBox()) ?? {};
  await page.mouse.move(x + 5, y + 5);
  for (const clickCount of [1, 2]) {
    const press = async () => {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
    };
    await (clickCount === 1 ? going(page, press) : press());
  }
  await page.locator("html:not([aria-busy]):not(:has([aria-busy]))").waitFor();
}

/** It is shown as text, which spares the browser its slow viewer. */
const DESIGN = { "design.pdf": "My design" };

const alike = (files: Record<string, string>) =>
  Object.fromEntries(
    ["a", "b", "c"].flatMap((id) => Object.entries(files).map(([path, text]) => [`${id}/${path}`, text])),
  );

describe.skipIf(!chromiumPath)("in a browser", () => {
  test("a double click decides once: in the inbox, on Remove and on Full marks", async () => {
    const adjustments = sheetOf("a,points,-1,One", "b,points,-1,Two");
    const { url, sheet } = await review(alike({ "work.py": SLIP, ...DESIGN }), {
      assignment: ESSAY,
      adjustments,
    });
    const page = await openPage(url);
    await doubleClick(page, page.getByRole("button", { name: "Keep the score" }).first());
    await page.goto(`${url}staff/a.html?flag=To be marked by hand`);
    await doubleClick(page, page.getByRole("button", { name: "Full marks" }));
    await page.goto(`${url}adjustments`);
    await doubleClick(page, page.locator("li", { hasText: "Two" }).getByRole("button", { name: "Remove" }));
    expect(sheet()).toEqual([
      "a,points,-1,One",
      "a,seen,slip,",
      "a,mark,design.care=3,",
      "a,mark,design.data=1,",
    ]);
  });

  test("a key that is pressed twice decides once, and again after a look at the next student", async () => {
    const { url, sheet } = await review(alike({ "work.py": SLIP }));
    const page = await openPage(`${url}staff/a.html?flag=`);
    await page.evaluate(() => {
      const again = () =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "s", bubbles: true }));
      addEventListener("turbo:load", again, { once: true });
    });
    await pressKey(page, "s");
    await setTimeout(700);
    expect([await page.locator("h1").textContent(), sheet()]).toEqual(["b", ["a,seen,slip,"]]);
    await pressKey(page, "s");
    expect(sheet()).toEqual(["a,seen,slip,", "b,seen,slip,"]);
  });

  test("ticks stay with their students when a decision shortens the list", async () => {
    const { url, sheet } = await review(alike({ "work.py": SLIP }));
    const page = await openPage(`${url}causes`);
    await going(page, () => page.locator(".list a").click());
    await page.getByLabel("b b").uncheck();
    await page.getByLabel("c c").uncheck();
    await page.getByLabel("Comment").fill("Typed before");
    await click(page, "Accept");
    expect([
      await page.locator("[data-id]").count(),
      await page.locator("[data-id]:checked").count(),
    ]).toEqual([2, 0]);
    await page.getByLabel("c c").check();
    await click(page, "Comment");
    expect(sheet().slice(1)).toEqual(["c,comment,work.py:2,Typed before"]);
  });

  test("what is typed outlasts a redraw and a visit to the next student, and is saved with the marks", async () => {
    const { url, sheet } = await review(alike({ "work.py": TEN, ...DESIGN }), {
      assignment: ESSAY,
    });
    const page = await openPage(`${url}staff/a.html?flag=`);
    await page.getByLabel("Care").fill("2");
    await page.locator("[data-line='2']").click();
    await page.keyboard.type("Repeated code, -1");
    await page.getByRole("textbox", { name: "Points ±" }).fill("-1");
    await page.getByRole("form", { name: "Points ±" }).getByLabel("Reason").fill("Early");
    await pressKey(page, "Enter");
    await pressKey(page, "j");
    expect([await page.locator("h1").textContent(), await page.getByLabel("Care").inputValue()]).toEqual([
      "b",
      "",
    ]);
    await going(page, () => page.locator("#unsaved a").click());
    await page.getByLabel("Data").fill("1");
    await page.locator(".rubric .choices output", { hasText: /^Gives 7$/ }).waitFor();
    await click(page, "Save and move on");
    expect(sheet()).toEqual([
      "a,points,-1,Early",
      "a,mark,design.care=2,",
      "a,mark,design.data=1,",
      "a,comment,work.py:2=-1,Repeated code",
    ]);
    expect(await page.locator("#unsaved a").count()).toBe(0);

    await pressKey(page, "i");
    await page.goto(`${url}staff/a.html`);
    await page.locator(".remark summary").click();
    await page.locator(".remark").getByLabel("Comment").fill("Said twice, -2");
    await pressKey(page, "Enter");
    expect(await page.locator(".remark > span").textContent()).toBe("Comment: Said twice -2");
  });

  test("on a phone the points are at hand, a typo is asked about, and Enter in a reason decides", async () => {
    const { url, sheet } = await review(CLASS);
    const page = await openPage(`${url}staff/banned.html`, PHONE);
    await page.getByLabel("Your own reason").fill("Asked first");
    await pressKey(page, "Enter");
    const form = page.getByRole("form", { name: "Points ±" });
    expect((await form.boundingBox())?.y).toBeLessThan(600);
    await form.getByRole("textbox").first().fill("200");
    await form.getByLabel("Reason").fill("Bonus");
    await page.keyboard.press("Enter");
    expect(await page.locator(".asking p").textContent()).toMatch(/above the maximum.*10 → 210/s);
    expect([sheet(), await scrollsSideways(page)]).toEqual([["banned,waive,ternary,Asked first"], false]);
    await click(page, "Do it all the same");
    expect([sheet()[1], await form.getByLabel("Reason").inputValue()]).toEqual([
      "banned,points,200,Bonus",
      "",
    ]);
  });
});

test("the grades are written though Ctrl-C comes twice", async () => {
  const out = temporaryFolder();
  await gradeClass(temporaryFolder({ "one/design.pdf": "%PDF-" }), { out, assignment: "board-ship-design" });
  const { url, server } = await startReview(out);
  const body = new URLSearchParams({ id: "one", action: "score", value: "7.25", reason: "By eye" });
  await fetch(`${url}decide`, { method: "POST", body, headers: { origin: new URL(url).origin } });
  server.kill("SIGINT");
  await setTimeout(5);
  server.kill("SIGINT");
  await server;
  expect(readFileSync(join(out, "canvas.csv"), "utf8")).toContain("7.25");
});
