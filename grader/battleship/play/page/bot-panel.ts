import { html } from "../../../reports/html/html.ts";
import { clipped, counted, printable } from "../../../support/wording.ts";
import { botFunction } from "../../judges/bots/shot.ts";
import { allowedShots, type Bot, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { showEntry } from "../../rules/history.ts";
import type { BattleBoard } from "./battle-board.ts";
import { button, view, within } from "./dom.ts";

const PRINTED_LENGTH = 2000;

/** The game as the bot sees it: its `previous_shots`, what it printed, and the overlay of allowed squares. */
export function botPanel(bot: Bot, home: BattleBoard, newGame: () => void) {
  const markup = html`<section class="console"><div class="actions">
<label><input type="checkbox" name="showRule">Show where the bot may fire next</label>${button("newGame", "New game")}</div>
<p class="aside"></p><div><h2 class="caption">What the bot knows</h2><p class="history"></p></div>
<p class="aside">${botFunction(bot)} gets this list. When a ship sinks, its hits become SUNK.</p>
<pre class="listing" tabindex="0"></pre></section>`;
  const node = view(markup, { newGame, showRule });
  const [rule, output] = [within(node, ".aside"), within(node, "pre")];

  function showRule(): void {
    const { because, squares } = allowedShots(bot, home.history);
    rule.hidden = !node.querySelector(":checked") || home.isBeaten;
    rule.textContent = `The handout allows ${RULE_WORDING[because]}: ${counted(squares.length, "choice")}.`;
    home.highlight(rule.hidden ? [] : squares);
  }
  const update = (printed = ""): void => {
    showRule();
    const entries = home.history.map((entry) => html`<span class="${entry[1]}">${showEntry(entry)}</span>`);
    within(node, ".history").innerHTML = `previous_shots = [${entries.join(", ")}]`;
    output.hidden = !printed;
    output.textContent = `Your code printed:\n${printable(clipped(printed, PRINTED_LENGTH))}`;
  };
  return { node, update };
}
