import { html } from "../../../reports/html/html.ts";
import { counted } from "../../../support/wording.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import { button, view, within } from "./dom.ts";
import { Harbour, IN_DOCK } from "./harbour.ts";
import { type Moorings, scattered } from "./moorings.ts";
import { CHART } from "./sea.ts";

/** What the player settles before a game. */
export interface SetUp {
  bot: Bot;
  moorings: Moorings;
}

/** The screen on which the player picks a bot and places five ships. */
export function placingScreen(earlier: SetUp | undefined, start: (setUp: SetUp) => void): HTMLElement {
  const rival = (bot: Bot, name: string, manner: string) => html`<label class="rival">
<input type="radio" name="bot" value="${bot}" ${bot === (earlier?.bot ?? "easy") && "checked"}>
<strong>${name}</strong><span class="aside">${manner}</span></label>`;
  const markup = html`<section><h2 class="caption">Place your fleet</h2><div class="placing">${CHART}
<div class="orders"><div class="dock"></div>
<div class="actions">${button("rotate", "Rotate")}${button("scatter", "Random")}${button("clear", "Clear")}</div>
<p class="aside">Drag each ship onto the sea, and click it there to turn it.
By keyboard: <kbd>Tab</kbd> to a ship, move it with the arrow keys, and turn it with <kbd>R</kbd>.</p>
<fieldset><legend class="caption">Your opponent</legend>${rival("easy", "Easy bot", "Fires at random.")}
${rival("harder", "Harder bot", "Hunts down each ship that it hits.")}</fieldset>
${button("begin", "Start the battle", "primary")}<p class="aside" role="status"></p></div></div></section>`;
  const screen: HTMLElement = view(markup, {
    rotate: () => harbour.rotate(),
    scatter: () => harbour.arrange(scattered(), "Placed at random."),
    clear: () => harbour.arrange(IN_DOCK, "Cleared."),
    begin: () =>
      start({ bot: within<HTMLInputElement>(screen, ":checked").value as Bot, moorings: harbour.moorings }),
  });
  const harbour: Harbour = new Harbour(screen, (news) => {
    const left = harbour.moorings.filter((mooring) => !mooring).length;
    const next = left > 0 ? `${counted(left, "ship")} to place.` : "Your fleet is ready.";
    within<HTMLButtonElement>(screen, ".primary").disabled = left > 0;
    within(screen, "[role=status]").textContent = `${news} ${next}`;
  });
  harbour.arrange(earlier?.moorings ?? IN_DOCK, "");
  return screen;
}
