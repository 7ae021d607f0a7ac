import type { Opponent } from "../duel/opponent.ts";
import { playBattle } from "./battle.ts";
import { element } from "./dom.ts";
import { placingScreen, type SetUp } from "./placing.ts";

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
    const screen = element("div");
    root.replaceChildren(screen);
    scrollTo(0, 0);
    void playBattle(screen, opponent, setUp, () => place(setUp), howToMend);
  };
  root.classList.add("game");
  place();
}
