import { counted } from "../../../support/wording.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import { SHIP_SIZES } from "../../rules/board.ts";
import { type Moorings, scattered } from "../duel/moorings.ts";
import { button, element, markup } from "./dom.ts";
import { Harbour } from "./harbour.ts";

/** What the player settles before a game. */
export interface SetUp {
  bot: Bot;
  moorings: Moorings;
}

const IN_DOCK: Moorings = SHIP_SIZES.map(() => undefined);

const RIVALS: [Bot, name: string, manner: string][] = [
  ["easy", "Easy bot", "Fires at random."],
  ["harder", "Harder bot", "Hunts down each ship that it hits."],
];

const HELP = `Drag each ship onto the sea, and click it there to turn it.
  By keyboard: <kbd>Tab</kbd> to a ship, move it with the arrow keys, and turn it with <kbd>R</kbd>.`;

/** The screen on which the player picks a bot and places five ships. */
export function placingScreen(earlier: SetUp | undefined, start: (setUp: SetUp) => void): HTMLElement {
  let bot = earlier?.bot ?? "easy";
  const news = element("p", { class: "aside", role: "status" });
  const begin = button("Start the battle", () => start({ bot, moorings: harbour.moorings }), "primary");
  const harbour: Harbour = new Harbour((text) => {
    const left = harbour.moorings.filter((mooring) => !mooring).length;
    begin.disabled = left > 0;
    news.textContent = `${text} ${left > 0 ? `${counted(left, "ship")} to place.` : "Your fleet is ready."}`;
  });
  harbour.arrange(earlier?.moorings ?? IN_DOCK, "");

  const rivals = RIVALS.map(([value, name, manner]) => {
    const input = element("input", { type: "radio", name: "bot", value });
    input.checked = value === bot;
    input.addEventListener("change", () => {
      bot = value;
    });
    const words = [element("strong", {}, name), element("span", { class: "aside" }, manner)];
    return element("label", { class: "rival" }, input, ...words);
  });
  const tools = [
    button("Rotate", () => harbour.rotate()),
    button("Random", () => harbour.arrange(scattered(), "Placed at random.")),
    button("Clear", () => harbour.arrange(IN_DOCK, "Cleared.")),
  ];
  const orders = element(
    "div",
    { class: "orders" },
    harbour.dock,
    element("div", { class: "actions" }, ...tools),
    element("p", { class: "aside" }, markup(HELP)),
    element("fieldset", {}, element("legend", { class: "caption" }, "Your opponent"), ...rivals),
    begin,
    news,
  );
  const title = element("h2", { class: "caption" }, "Place your fleet");
  return element("section", {}, title, element("div", { class: "placing" }, harbour.chart, orders));
}
