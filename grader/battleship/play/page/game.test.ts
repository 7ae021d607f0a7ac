import { cpSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { openPage, PHONE, scrollsSideways } from "../../../testing/browser.ts";
import { chromiumPath } from "../../../testing/machine.ts";
import { allowedShots } from "../../rules/allowed-shots.ts";
import { ALL_SQUARES, includesSquare, showSquare, squaresAt } from "../../rules/board.ts";
import { historyAfter, isWon } from "../../rules/history.ts";
import { Referee } from "../duel/referee.ts";
import { serveGame } from "../server/serve-game.ts";
import { drag, dragPath, fireAt, fireUntilStopped, press, shownHistory } from "../testing/player.ts";
import { solutionWith, stageFor, tryOffer } from "../testing/stages.ts";

const ID = "computer-opponent";
const SOLUTION = `cases/${ID}/solution`;
const SHIPS = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"];
const MOORINGS = [
  { x: 1, y: 1, size: 5, isVertical: false },
  { x: 7, y: 2, size: 4, isVertical: true },
  { x: 0, y: 7, size: 3, isVertical: false },
  { x: 2, y: 3, size: 3, isVertical: true },
  { x: 3, y: 4, size: 2, isVertical: false },
];
const FLEET = MOORINGS.map(squaresAt);

async function openGame(path, options) {
  const server = await serveGame(new Referee(await stageFor(ID, path)), "a test");
  onTestFinished(() => server.close());
  return openPage(server.url, options);
}

/** Drags the five ships into place and starts. Gives the fleet that the submission laid. */
async function start(page, bot) {
  for (const [index, { x, y, isVertical }] of MOORINGS.entries()) {
    await drag(page, SHIPS[index], [x, y], isVertical ? "r" : undefined);
  }
  await page.getByLabel(bot).check();
  const [response] = await Promise.all([
    page.waitForResponse("**/place-ships"),
    press(page, "Start the battle"),
  ]);
  return (await response.json()).move;
}

const labelOf = (page, ship) => page.getByRole("button", { name: ship }).getAttribute("aria-label");
const labels = (squares) => squares.evaluateAll((nodes) => nodes.map((node) => node.ariaLabel));
const waterFirst = (fleet) => [
  ...ALL_SQUARES.filter((square) => !includesSquare(fleet.flat(), square)),
  ...fleet.flat(),
];

describe.runIf(chromiumPath)("the game page", () => {
  test("a whole game against the easy bot, won", async () => {
    const page = await openGame(SOLUTION);
    const enemy = await start(page, "Easy bot");
    const [miss] = waterFirst(enemy);
    await fireAt(page, miss);
    expect(await page.getByRole("status").innerText()).toContain(`You fire at ${showSquare(miss)}: Miss.`);
    expect(await page.locator(".enemy .ship:visible").count()).toBe(0);
    // The second shot at that square is no move.
    expect(await fireUntilStopped(page, [miss, ...enemy.flat()])).toBe("over");

    expect(await page.getByRole("dialog", { name: "Victory" }).locator("dd").allInnerTexts()).toEqual([
      "18",
      "94%",
      "17",
    ]);
    expect(await page.locator(".enemy .ship.sunk:visible").count()).toBe(5);
    await press(page, "Play again");
    expect(await labelOf(page, "Submarine")).toBe("Submarine at (2, 3), vertical.");
  });

  test("a whole game against the harder bot, lost, with the overlay on", async () => {
    const page = await openGame(SOLUTION);
    const enemy = await start(page, "Harder bot");
    await page.getByLabel("Show where the bot may fire next").check();
    const rules = new Set();
    const targets = waterFirst(enemy);
    while (rules.size < 3) {
      const { because, squares } = allowedShots("harder", await shownHistory(page));
      if (!rules.has(because))
        expect(await labels(page.locator(".allowed"))).toEqual(squares.map(showSquare));
      rules.add(because);
      expect(await fireUntilStopped(page, targets.splice(0, 1))).toBe("playing");
    }
    expect(await fireUntilStopped(page, targets)).toBe("over");
    expect(await page.getByRole("dialog").innerText()).toContain("The harder bot sank your whole fleet.");
    const history = await shownHistory(page);
    expect(history).toEqual(
      historyAfter(
        FLEET,
        history.map(([square]) => square),
      ),
    );
    expect(isWon(FLEET, history)).toBe(true);
  });

  test("a faulty bot pauses the game and offers a case, and play goes on once it is mended", async () => {
    const code = `sound = harder_computer
def harder_computer(previous_shots):
    return "<img src=x>" if len(previous_shots) >= 2 else sound(previous_shots)`;
    const path = solutionWith(ID, "src/harder_computer.py", code);
    const page = await openGame(path, { permissions: ["clipboard-read", "clipboard-write"] });
    await start(page, "Harder bot");
    expect(await fireUntilStopped(page, ALL_SQUARES)).toBe("paused");
    const explanation = await page.locator(".failure").innerText();
    expect(explanation).toContain('"<img src=x>"');

    const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download the case")]);
    const offer = { fileName: saved.suggestedFilename(), yaml: readFileSync(await saved.path(), "utf8") };
    await press(page, "Copy the case");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(offer.yaml);

    await press(page, "Fire an allowed shot for it");
    expect(await fireAt(page, [7, 0])).toBe("paused");
    cpSync(solutionWith(ID, "src/harder_computer.py", ""), path, { recursive: true });
    await press(page, "Reload my code and retry");
    expect(await fireAt(page, [6, 0])).toBe("playing");
    expect(await shownHistory(page)).toHaveLength(5);

    await press(page, "New game");
    await press(page, "Keep playing");
    expect(await shownHistory(page)).toHaveLength(5);
    await press(page, "New game");
    await press(page, "Leave the battle");
    expect(await page.locator(".fronts").count()).toBe(0);
    await page.context().close();
    const { submission, model } = await tryOffer(ID, offer, solutionWith(ID, "src/harder_computer.py", code));
    expect(explanation).toContain(submission.failure.reason);
    expect(model.status).toBe("passed");
  });

  test("a drag keeps ships on the board and apart", async () => {
    const page = await openGame(SOLUTION);
    await drag(page, "Carrier", [6, 2]);
    expect(await labelOf(page, "Carrier")).toBe("Carrier at (3, 2), horizontal.");
    await drag(page, "Cruiser", [2, 2]);
    expect(await page.getByRole("status").innerText()).toBe(
      "There is no room for the Cruiser there. 4 ships to place.",
    );
    await drag(page, "Carrier", [0, 0], "Escape");
    await page.getByRole("button", { name: "Carrier" }).click();
    expect(await labelOf(page, "Carrier")).toBe("Carrier at (3, 2), vertical.");
    await drag(page, "Carrier", [10, 0]);
    expect(await labelOf(page, "Carrier")).toBe("Carrier in the dock.");
    expect(await page.getByRole("button", { name: "Start the battle" }).isDisabled()).toBe(true);
  });

  test("the keyboard alone places the ships and fires", async () => {
    const page = await openGame(SOLUTION);
    const type = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await type("Tab", "Enter", "ArrowRight", "ArrowDown", "ArrowDown", "r");
    expect(await labelOf(page, "Carrier")).toBe("Carrier at (1, 2), vertical.");
    await type(...SHIPS.slice(1).flatMap(() => ["Tab", "Enter"]));
    await type("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Tab", "Enter");
    await page.locator(".under-fire").waitFor();
    await type("ArrowRight", "ArrowDown", "ArrowDown", "Enter");
    await page.getByText("The bot fires").waitFor();
    expect(await page.getByRole("status").innerText()).toContain("You fire at (1, 2)");
    expect(await page.locator(".console").innerText()).toContain("harder_computer");
  });

  test("a finger drags a ship on a phone, and nothing sticks out", async () => {
    const page = await openGame(SOLUTION, PHONE);
    const [from, to] = await dragPath(page, "Battleship", [3, 5]);
    const screen = await page.context().newCDPSession(page);
    for (const [type, ...touchPoints] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await page.getByRole("button", { name: "Battleship at (3, 5), horizontal." }).waitFor();
    expect(await scrollsSideways(page)).toBe(false);
    await press(page, "Random");
    await press(page, "Start the battle");
    expect(await fireAt(page, [0, 0])).toBe("playing");
    expect(await scrollsSideways(page)).toBe(false);
  });

  test("the water moves, unless motion is reduced", async () => {
    const page = await openGame(SOLUTION);
    const animations = () => page.evaluate(() => document.getAnimations().length);
    await page.locator(".sea").waitFor();
    expect(await animations()).toBe(0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    expect(await animations()).toBeGreaterThan(0);
  });
});
