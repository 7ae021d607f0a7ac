import { html } from "../../../reports/html/html.ts";
import {
  ALL_SQUARES,
  type Fleet,
  includesSquare,
  indexOf,
  isOnBoard,
  mooringOf,
  type Square,
  showSquare,
} from "../../rules/board.ts";
import { fire, type History, isWon } from "../../rules/history.ts";
import { onArrows, view, within } from "./dom.ts";
import { CHART, markOf, moor } from "./sea.ts";
import { shipArt, shipName } from "./ship-art.ts";

/** One side's waters during a battle: its fleet, the shots at it, and which ships are left. */
export class BattleBoard {
  readonly node: HTMLElement;
  readonly fleet: Fleet;
  history: History = [];
  readonly #squares: HTMLElement[];
  readonly #ships: { picture: HTMLElement; entry: HTMLElement }[];
  #onAim?: (square: Square) => void;

  /** The enemy's ships stay out of sight until they sink, and its squares are buttons. */
  constructor(side: "home" | "enemy", fleet: Fleet) {
    const title = side === "home" ? "Your fleet" : "Enemy waters";
    this.node = view(html`<section class="front ${side}" aria-label="${title}">
<h2 class="caption">${title}</h2>${CHART}<ul class="roster"></ul></section>`);
    const [chart, sea] = [within(this.node, ".chart"), within(this.node, ".sea")];
    this.fleet = fleet.toSorted((a, b) => b.length - a.length);
    this.#ships = this.fleet.map((ship, index) => {
      const picture = sea.appendChild(
        view(html`<div class="ship" ${side === "enemy" && "hidden"}>${shipArt(index)}</div>`),
      );
      const entry = within(this.node, ".roster").appendChild(
        view(html`<li>${shipArt(index)}${shipName(index)}</li>`),
      );
      moor(picture, mooringOf(ship));
      entry.style.setProperty("--size", String(ship.length));
      return { picture, entry };
    });
    this.#squares = ALL_SQUARES.map((square) => (side === "home" ? plain(square) : this.#target(square)));
    sea.appendChild(view(html`<div class="squares"></div>`)).append(...this.#squares);
    chart.addEventListener("animationend", ({ target }) => {
      if (target === chart) this.node.classList.remove("struck");
    });
  }

  /** Whether every ship has sunk. */
  get isBeaten(): boolean {
    return isWon(this.fleet, this.history);
  }

  /** Waits for the player to pick a square that has not been shot. */
  async aim(): Promise<Square> {
    this.#openFire(true);
    const square = await new Promise<Square>((resolve) => {
      this.#onAim = resolve;
    });
    this.#openFire(false);
    return square;
  }

  /** Takes a shot, and says what it did. */
  take(shot: Square): string {
    const before = this.history;
    this.history = fire(this.fleet, before, shot);
    for (const node of this.#squares) node.classList.remove("latest");
    for (const [turn, [square, outcome]] of this.history.entries()) {
      const node = this.#squares[indexOf(square)];
      if (!node || before[turn]?.[1] === outcome) continue;
      node.innerHTML = markOf(outcome);
      node.setAttribute("aria-label", `${showSquare(square)} ${outcome.toLowerCase()}`);
      node.classList.add("latest");
    }
    const outcome = this.history.at(-1)?.[1];
    this.node.classList.toggle("struck", outcome !== "MISS");
    if (outcome !== "SUNK") return outcome === "HIT" ? "Hit!" : "Miss.";
    const index = this.fleet.findIndex((ship) => includesSquare(ship, shot));
    const { picture, entry } = this.#ships[index] ?? {};
    picture?.classList.add("sunk");
    picture?.removeAttribute("hidden");
    entry?.classList.add("lost");
    entry?.setAttribute("aria-label", `${shipName(index)}, sunk`);
    return `${shipName(index)} sunk!`;
  }

  /** Marks these squares, and no others. */
  highlight(squares: readonly Square[]): void {
    for (const square of ALL_SQUARES) {
      this.#squares[indexOf(square)]?.classList.toggle("allowed", includesSquare(squares, square));
    }
  }

  /** Shows the ships that were never found. */
  reveal(): void {
    for (const { picture } of this.#ships) {
      picture.classList.toggle("revealed", picture.hasAttribute("hidden"));
      picture.hidden = false;
    }
  }

  /** Puts the keyboard on the square that last had it. */
  focus(): void {
    this.#squares.find((node) => node.tabIndex === 0)?.focus({ preventScroll: true });
  }

  #openFire(isOpen: boolean): void {
    this.node.classList.toggle("under-fire", isOpen);
    for (const node of this.#squares)
      node.setAttribute("aria-disabled", String(!isOpen || node.hasChildNodes()));
  }

  /** The board is one stop for the Tab key, and the arrow keys move within it. */
  #target(square: Square): HTMLElement {
    const node = view(
      html`<button type="button" class="square" aria-label="${showSquare(square)}"></button>`,
    );
    node.tabIndex = indexOf(square) === 0 ? 0 : -1;
    node.addEventListener("click", () => {
      if (node.getAttribute("aria-disabled") === "false") this.#onAim?.(square);
    });
    node.addEventListener("focus", () => {
      for (const other of this.#squares) other.tabIndex = other === node ? 0 : -1;
    });
    onArrows(node, (dx, dy) => {
      const next: Square = [square[0] + dx, square[1] + dy];
      if (isOnBoard(next)) this.#squares[indexOf(next)]?.focus();
    });
    return node;
  }
}

const plain = (square: Square): HTMLElement =>
  view(html`<div class="square" role="img" aria-label="${showSquare(square)}"></div>`);
