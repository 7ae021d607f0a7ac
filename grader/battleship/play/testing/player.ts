// What a player does on the game page.
import type { Page } from "playwright-core";
import { BOARD_SIZE, indexOf, type Square } from "../../rules/board.ts";
import type { History, Outcome } from "../../rules/history.ts";

type Point = { x: number; y: number };

/** Presses a button. */
export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** Where to take hold of a ship by its first square, and where the middle of a square of the board is. */
export async function dragPath(page: Page, ship: string, [x, y]: Square): Promise<[from: Point, to: Point]> {
  const hull = await page.getByRole("button", { name: ship }).boundingBox();
  const sea = await page.locator(".sea").boundingBox();
  if (!hull || !sea) throw new Error(`The ${ship} or the sea is not on the page.`);
  const [half, side] = [Math.min(hull.width, hull.height) / 2, sea.width / BOARD_SIZE];
  return [
    { x: hull.x + half, y: hull.y + half },
    { x: sea.x + (x + 0.5) * side, y: sea.y + (y + 0.5) * side },
  ];
}

/** Drags a ship with the mouse, pressing a key on the way if one is given. */
export async function drag(page: Page, ship: string, square: Square, key?: string): Promise<void> {
  const [from, to] = await dragPath(page, ship, square);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  if (key) await page.keyboard.press(key);
  await page.mouse.up();
}

/** Clicks a square of the enemy's board, and waits until the bot has answered or the game has paused or ended. */
export async function fireAt(page: Page, square: Square): Promise<"playing" | "paused" | "over"> {
  const box = await page.locator(".enemy.under-fire .square").nth(indexOf(square)).boundingBox();
  if (!box) throw new Error("The enemy's board is not on the page.");
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  const state = await page.waitForFunction(() => {
    if (document.querySelector(".notice")) return "paused";
    if (document.querySelector("dialog[open]")) return "over";
    return document.querySelector(".under-fire") ? "playing" : undefined;
  });
  return (await state.jsonValue()) ?? "playing";
}

/** Fires at the squares in turn until the game pauses or ends. The page clicks for itself, which is far quicker. */
export async function fireUntilStopped(page: Page, squares: readonly Square[]): Promise<string> {
  await page.locator(".enemy.under-fire").waitFor();
  return page.evaluate(async (indexes) => {
    for (const index of indexes) {
      document.querySelectorAll<HTMLElement>(".enemy .square")[index]?.click();
      do {
        await new Promise((resolve) => setTimeout(resolve, 5));
        if (document.querySelector(".notice")) return "paused";
        if (document.querySelector("dialog[open]")) return "over";
      } while (!document.querySelector(".under-fire"));
    }
    return "playing";
  }, squares.map(indexOf));
}

/** The `previous_shots` that the page shows. */
export async function shownHistory(page: Page): Promise<History> {
  const entries = (await page.locator(".history").innerText()).matchAll(/\(\((\d), (\d)\), (\w+)\)/g);
  return [...entries].map(([, x, y, outcome]) => [[Number(x), Number(y)], outcome as Outcome]);
}
