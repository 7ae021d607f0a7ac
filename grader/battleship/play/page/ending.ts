import { html } from "../../../reports/html/html.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import { type History, squaresWith } from "../../rules/history.ts";
import { button, view } from "./dom.ts";
import { shipArt } from "./ship-art.ts";

const FLAGS = 13;

/** How a game ended. */
interface Ending {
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
  const hits = playerShots.length - squaresWith(playerShots, "MISS").length;
  const title = isWon ? "Victory" : "Defeat";
  const markup = html`<dialog class="ending ${isWon ? "won" : "lost"}" aria-label="${title}">
${isWon && html`<div class="bunting">${Array(FLAGS).fill(html`<i></i>`)}</div>`}${shipArt(1)}<h2>${title}</h2>
<p>${isWon ? `You sank the ${bot} bot's whole fleet.` : `The ${bot} bot sank your whole fleet.`}</p>
<dl class="tally"><div><dt>your shots</dt><dd>${playerShots.length}</dd></div>
<div><dt>on target</dt><dd>${Math.round((100 * hits) / playerShots.length)}%</dd></div>
<div><dt>bot's shots</dt><dd>${botShots.length}</dd></div></dl>
<div class="actions">${button("again", "Play again", "primary")}${button("close", "See the boards")}</div></dialog>`;
  const dialog: HTMLDialogElement = view(markup, { again, close: () => dialog.close() });
  return dialog;
}

/** Asks before a battle is dropped, as a dialog that is yet to be shown. */
export function leavingDialog(leave: () => void): HTMLDialogElement {
  const markup = html`<dialog class="ending leaving" aria-label="Leave this battle?"><h2>Leave this battle?</h2>
<p>A new game drops every shot fired so far.</p>
<div class="actions">${button("stay", "Keep playing", "primary")}${button("leave", "Leave the battle")}</div></dialog>`;
  const dialog: HTMLDialogElement = view(markup, { leave, stay: () => dialog.close() });
  dialog.addEventListener("close", () => dialog.remove());
  return dialog;
}
