import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { chromiumPath } from "./machine.ts";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Only a guard against hangs: a busy machine must fail no test. */
const PATIENCE = 180_000;

/** The size and the touch screen of a small phone. */
export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 740 }, hasTouch: true };

let browser: Promise<Browser> | undefined;

afterAll(async () => (await browser)?.close());

/** Opens a page for one test, which fails if the page throws, breaks its own policy or asks another host. */
export async function openPage(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= chromium.launch({ executablePath: chromiumPath, args: FLAGS });
  const settings = { viewport: { width: 1200, height: 900 }, reducedMotion: "reduce", ...options } as const;
  const context = await (await browser).newContext(settings);
  context.setDefaultTimeout(PATIENCE);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (url.startsWith("http") && message.text().includes("Content Security Policy"))
      faults.push(message.text());
  });
  context.on("request", (request) => {
    const { origin, protocol } = new URL(request.url());
    // The browser's own PDF viewer loads its parts from within.
    if (origin !== new URL(url).origin && !protocol.startsWith("chrome")) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Whether the page is wider than its window. */
export function scrollsSideways(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
