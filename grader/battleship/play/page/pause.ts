import { failureHtml } from "../../../reports/html/failure-html.ts";
import { html } from "../../../reports/html/html.ts";
import { messageOf } from "../../../support/errors.ts";
import type { Offer } from "../bug.ts";
import type { Turn } from "../duel/referee.ts";
import { button, view, within } from "./dom.ts";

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
    if ("move" in turn) return turn;
    const title = "bug" in turn ? "Paused: this game found a bug" : "Paused";
    const markup = html`<section class="notice" tabindex="-1" aria-label="${title}"><header><h2>${title}</h2>
<div class="actions">${button("retry", "Reload my code and retry", "primary")}${button("skip", standIn.label)}
${button("newGame", "New game")}</div><p class="aside">${howToMend}</p></header>
${"bug" in turn ? html`<div class="bug">${failureHtml(turn.bug.failure)}</div>` : html`<p class="trouble">${turn.trouble}</p>`}</section>`;
    const isRetried = await new Promise<boolean>((choose) => {
      const notice = view(markup, { newGame, retry: () => choose(true), skip: () => choose(false) });
      if ("bug" in turn && turn.bug.offer) within(notice, ".bug").append(offerCase(turn.bug.offer));
      slot.replaceChildren(notice);
      notice.focus({ preventScroll: true });
      notice.scrollIntoView({ block: "start" });
    });
    slot.replaceChildren();
    if (!isRetried) return { move: standIn.move() };
  }
}

function offerCase({ fileName, yaml }: Offer): HTMLElement {
  const copy = async (): Promise<void> => {
    const news = within(offer, ".aside");
    try {
      await navigator.clipboard.writeText(yaml);
      news.textContent = "Copied.";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(within(offer, "pre"));
      news.textContent = "The case is selected: press Ctrl+C or ⌘C.";
    }
  };
  const file = `data:application/octet-stream,${encodeURIComponent(yaml)}`;
  const save = (): void => view(html`<a href="${file}" download="${fileName}"></a>`).click();
  const markup = html`<div class="offer"><h3 class="caption">This position as a test case</h3>
<pre class="listing" tabindex="0" aria-label="${fileName}">${yaml}</pre>
<div class="actions">${button("copy", "Copy the case")}${button("save", "Download the case")}
<span class="aside" role="status"></span></div></div>`;
  const offer = view(markup, { copy, save });
  return offer;
}
