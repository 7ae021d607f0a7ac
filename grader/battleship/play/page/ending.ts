import type { Bot } from "../../rules/allowed-shots.ts";
import type { History } from "../../rules/history.ts";
import { button, element } from "./dom.ts";
import { shipArt } from "./ship-art.ts";

const FLAGS = 13;

/** How a game ended. */
export interface Ending {
  isWon: boolean;
  bot: Bot;
  playerShots: History;
  botShots: History;
}

/** The victory or defeat screen, as a dialog that is yet to be shown. */
export function endingDialog(
  { isWon, bot, playerShots, botShots }: Ending,
  again: () => void,
): HTMLDialogElement {
  const hits = playerShots.filter(([, outcome]) => outcome !== "MISS").length;
  const tally = Object.entries({
    "your shots": playerShots.length,
    "on target": `${Math.round((100 * hits) / playerShots.length)}%`,
    "bot's shots": botShots.length,
  }).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, String(value))));
  const flags = Array.from({ length: isWon ? FLAGS : 0 }, () => element("i"));
  const title = isWon ? "Victory" : "Defeat";
  const dialog: HTMLDialogElement = element(
    "dialog",
    { class: `ending ${isWon ? "won" : "lost"}`, "aria-label": title },
    isWon ? element("div", { class: "bunting" }, ...flags) : "",
    shipArt(1),
    element("h2", {}, title),
    element(
      "p",
      {},
      isWon ? `You sank the ${bot} bot's whole fleet.` : `The ${bot} bot sank your whole fleet.`,
    ),
    element("dl", { class: "tally" }, ...tally),
    element(
      "div",
      { class: "actions" },
      button("Play again", again, "primary"),
      button("See the boards", () => dialog.close()),
    ),
  );
  return dialog;
}

/** Asks before a battle is dropped, as a dialog that is yet to be shown. */
export function leavingDialog(newGame: () => void): HTMLDialogElement {
  const title = "Leave this battle?";
  const dialog: HTMLDialogElement = element(
    "dialog",
    { class: "ending leaving", "aria-label": title },
    element("h2", {}, title),
    element("p", {}, "A new game drops every shot fired so far."),
    element(
      "div",
      { class: "actions" },
      button("Keep playing", () => dialog.close(), "primary"),
      button("Leave the battle", newGame),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  return dialog;
}
