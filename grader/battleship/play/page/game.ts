import { html } from "../../../reports/html/html.ts";
import { allowedShots, type Bot } from "../../rules/allowed-shots.ts";
import { type Fleet, type Square, showSquare, squaresAt } from "../../rules/board.ts";
import type { History } from "../../rules/history.ts";
import type { Opponent } from "../duel/referee.ts";
import { BattleBoard } from "./battle-board.ts";
import { botPanel } from "./bot-panel.ts";
import { beat, view } from "./dom.ts";
import { endingDialog, leavingDialog } from "./ending.ts";
import { type Moorings, scattered } from "./moorings.ts";
import { moveOrPause } from "./pause.ts";
import { placingScreen, type SetUp } from "./placing.ts";

/** Milliseconds for one shot's splash or blast to be seen before the next. */
const SHOT_TIME = 600;

const fleetAt = (moorings: Moorings): Fleet => moorings.flatMap((one) => (one ? [squaresAt(one)] : []));

/**
 * Fills an element with the whole game, played against an opponent for as many rounds as the player likes.
 * `howToMend` tells a paused player how changed code reaches the game.
 */
export function mountGame(root: HTMLElement, opponent: Opponent, howToMend: string): void {
  const place = (earlier?: SetUp): void => {
    root.replaceChildren(placingScreen(earlier, fight));
    if (earlier) root.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
  };
  const fight = (setUp: SetUp): void => {
    const screen = document.createElement("div");
    root.replaceChildren(screen);
    scrollTo(0, 0);
    void playBattle(screen, opponent, setUp, () => place(setUp), howToMend);
  };
  root.classList.add("game");
  place();
}

/** Plays one game in `screen`. Once that has left the page, the game asks for no further move. */
async function playBattle(
  screen: HTMLElement,
  opponent: Opponent,
  { bot, moorings }: SetUp,
  newGame: () => void,
  howToMend: string,
): Promise<void> {
  const pauseSlot = screen.appendChild(document.createElement("div"));
  const bulletin = screen.appendChild(view(html`<p class="bulletin" role="status"></p>`));
  const announce = (reports: string[], next: string): void => {
    bulletin.innerHTML =
      html`${reports.map((text) => html`<span>${text} </span>`)}<strong>${next}</strong>`.markup;
  };
  let isUnderWay = false;
  const leave = (): void => (isUnderWay ? screen.appendChild(leavingDialog(newGame)).showModal() : newGame());

  announce([], "The computer is placing its ships…");
  const randomFleet = { label: "Place its ships at random", move: () => fleetAt(scattered()) };
  const placed = await moveOrPause(() => opponent.placeShips(), randomFleet, pauseSlot, newGame, howToMend);
  const enemy = new BattleBoard("enemy", placed.move);
  const home = new BattleBoard("home", fleetAt(moorings));
  const panel = botPanel(bot, home, leave);
  panel.update(placed.printed);
  screen.appendChild(view(html`<div class="fronts"></div>`)).append(enemy.node, home.node);
  screen.append(panel.node);

  const askBot = () => opponent.shoot({ bot, fleet: home.fleet, shots: home.history.map(([shot]) => shot) });
  const allowedShot = { label: "Fire an allowed shot for it", move: () => anyAllowed(bot, home.history) };
  let reports: string[] = [];
  while (!home.isBeaten) {
    announce(reports, reports.length === 0 ? "Your turn: pick a square in enemy waters." : "Your turn.");
    const aimed = await enemy.aim();
    isUnderWay = true;
    reports = [`You fire at ${showSquare(aimed)}: ${enemy.take(aimed)}`];
    if (enemy.isBeaten) break;

    announce(reports, "The bot's turn…");
    await beat(SHOT_TIME);
    if (!screen.isConnected) return;
    const { move, printed } = await moveOrPause(askBot, allowedShot, pauseSlot, leave, howToMend);
    reports.push(`The bot fires at ${showSquare(move)}: ${home.take(move)}`);
    panel.update(printed);
  }

  isUnderWay = false;
  announce(reports, enemy.isBeaten ? "You win." : "The bot wins.");
  enemy.node.classList.add("revealed");
  await beat(2 * SHOT_TIME);
  const ending = { isWon: enemy.isBeaten, bot, playerShots: enemy.history, botShots: home.history };
  // A modal dialog that is out of sight would still block the whole page.
  if (screen.offsetParent) screen.appendChild(endingDialog(ending, newGame)).showModal();
}

function anyAllowed(bot: Bot, history: History): Square {
  const { squares } = allowedShots(bot, history);
  return squares[Math.floor(Math.random() * squares.length)] ?? [0, 0];
}
