import { clipped, counted, printable } from "../../../support/wording.ts";
import { botFunction } from "../../judges/bots/check-shot.ts";
import { allowedShots, type Bot, RULE_WORDING } from "../../rules/allowed-shots.ts";
import { showSquare } from "../../rules/board.ts";
import type { BattleBoard } from "./battle-board.ts";
import { button, element } from "./dom.ts";

const PRINTED_LENGTH = 2000;

/** The game as the bot sees it: its `previous_shots`, what it printed, and the overlay of allowed squares. */
export function botPanel(
  bot: Bot,
  home: BattleBoard,
  newGame: () => void,
): { node: HTMLElement; update(printed?: string): void } {
  const overlay = element("input", { type: "checkbox" });
  const rule = element("p", { class: "aside" });
  const history = element("p", { class: "history" });
  const output = element("pre", { class: "listing", tabindex: "0" });

  const showRule = (): void => {
    const { because, squares } = allowedShots(bot, home.history);
    const isShown = overlay.checked && !home.isBeaten;
    home.highlight(isShown ? squares : []);
    rule.hidden = !isShown;
    rule.textContent = `The handout allows ${RULE_WORDING[because]}: ${counted(squares.length, "choice")}.`;
  };
  const update = (printed?: string): void => {
    showRule();
    const entries = home.history.flatMap(([square, outcome]) => [
      ", ",
      element("span", { class: outcome }, `(${showSquare(square)}, ${outcome})`),
    ]);
    history.replaceChildren("previous_shots = [", ...entries.slice(1), "]");
    output.hidden = !printed;
    output.textContent = `Your code printed:\n${printable(clipped(printed ?? "", PRINTED_LENGTH))}`;
  };
  overlay.addEventListener("change", showRule);
  update();

  const label = element("label", {}, overlay, "Show where the bot may fire next");
  const node = element(
    "section",
    { class: "console" },
    element("div", { class: "actions" }, label, button("New game", newGame)),
    rule,
    element("div", {}, element("h2", { class: "caption" }, "What the bot knows"), history),
    element(
      "p",
      { class: "aside" },
      `${botFunction(bot)} gets this list. When a ship sinks, its hits become SUNK.`,
    ),
    output,
  );
  return { node, update };
}
