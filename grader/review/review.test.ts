// The command, as a TA uses it in a browser.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { assembleSampleClass } from "../../submissions/sample-class/assemble.ts";
import { gradeClass } from "../index.ts";
import { openPage, scrollsSideways } from "../testing/browser.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { chromiumPath } from "../testing/machine.ts";
import { shipshape } from "../testing/shipshape.ts";

async function startReview(out: string) {
  const server = shipshape(["review", out]);
  const kill = async () => {
    server.kill("SIGKILL");
    await server;
  };
  onTestFinished(kill);
  const printed = await Promise.race([once(server.stdout, "data"), server.then(({ stderr }) => stderr)]);
  expect(String(printed)).toContain("http://");
  return { url: /http\S+/.exec(String(printed))?.[0] ?? "", kill };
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

/** The scores of a new output folder, which has nothing to go by but the download and the sheet. */
async function regradedScores(
  download: string,
  options: { roster?: string; adjustments: string; assignment?: string },
) {
  const out = temporaryFolder();
  await gradeClass(download, { ...options, out, jobs: 1 });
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
    await page.locator("[data-line='3']").click();
    await page.keyboard.type("A <good> name");
    await pressKey(page, "Enter");
    await page.locator("[data-line='7']").click();
    await click(page, "A <good> name");
    expect(
      await page.locator(":is([data-line='3'], [data-line='7']) + .at-accent").allTextContents(),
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
    expect(await regradedScores(download, { roster, adjustments: join(out, "adjustments.csv") })).toEqual(
      scores,
    );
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

  expect(await page.locator("iframe").getAttribute("src")).toContain("code/one/design.pdf");
  await page.locator(".item").first().getByRole("button", { name: "3" }).click();
  await page.getByLabel("Data structures").fill("2.5");
  await page.getByLabel("Care").fill("3");
  await page.getByLabel("A comment for the student").fill("Well thought out");
  await click(page, "Save and move on");
  expect(await page.locator("h1").textContent()).toBe("two");
  await pressKey(page, "f");

  const scores = await shownScores(page, url);
  await kill();
  expect(scores).toEqual({ one: "8.5", two: "10" });
  const again = await gradeClass(download, { out });
  expect(again.grades.map(({ score }) => score)).toEqual([8.5, 10]);
  expect(readFileSync(join(out, "feedback/one.html"), "utf8")).toContain("Well thought out");
});
