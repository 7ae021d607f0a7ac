import { failureHtml } from "../../../reports/html/failure-html.ts";
import { messageOf } from "../../../support/errors.ts";
import type { Bug, Offer } from "../bug.ts";
import type { Turn } from "../duel/opponent.ts";
import { button, download, element, markup } from "./dom.ts";

/** Asks for a move. While the code gives none, the game is paused, with the reason shown in `slot`. */
export async function moveOrPause<Move>(
  ask: () => Promise<Turn<Move>>,
  standIn: { label: string; move(): Move },
  slot: HTMLElement,
  newGame: () => void,
  howToMend: string,
): Promise<{ move: Move; printed?: string }> {
  for (;;) {
    const turn = await ask().catch((error: unknown) => ({ trouble: messageOf(error) }));
    if ("move" in turn) {
      slot.replaceChildren();
      return turn;
    }
    const isRetried = await new Promise<boolean>((choose) => {
      const choices = element(
        "div",
        { class: "actions" },
        button("Reload my code and retry", () => choose(true), "primary"),
        button(standIn.label, () => choose(false)),
        button("New game", newGame),
      );
      const title = "bug" in turn ? "Paused: this game found a bug" : "Paused";
      const notice = element(
        "section",
        { class: "notice", tabindex: "-1", "aria-label": title },
        element("header", {}, element("h2", {}, title), choices, element("p", { class: "aside" }, howToMend)),
        "bug" in turn ? explain(turn.bug) : element("p", { class: "trouble" }, turn.trouble),
      );
      slot.replaceChildren(notice);
      notice.focus({ preventScroll: true });
      notice.scrollIntoView({ block: "start" });
    });
    slot.replaceChildren();
    if (!isRetried) return { move: standIn.move() };
  }
}

const explain = ({ failure, offer }: Bug): HTMLElement =>
  element("div", { class: "bug" }, markup(failureHtml(failure).markup), offer ? offerCase(offer) : "");

function offerCase({ fileName, yaml }: Offer): HTMLElement {
  const text = element("pre", { class: "listing", tabindex: "0", "aria-label": fileName }, yaml);
  const news = element("span", { class: "aside", role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(yaml);
      news.textContent = "Copied.";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(text);
      news.textContent = "The case is selected: press Ctrl+C or ⌘C.";
    }
  };
  const save = button("Download the case", () => download(fileName, yaml));
  return element(
    "div",
    { class: "offer" },
    element("h3", { class: "caption" }, "This position as a test case"),
    text,
    element("div", { class: "actions" }, button("Copy the case", copy), save, news),
  );
}
