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

  /** The enemy's squares are buttons, and the stylesheet hides its ships until they sink or it is `revealed`. */
  constructor(side: "home" | "enemy", fleet: Fleet) {
    const title = side === "home" ? "Your fleet" : "Enemy waters";
    this.fleet = fleet.toSorted((a, b) => b.length - a.length);
    const roster = this.fleet.map(
      ({ length }, at) => html`<li style="--size: ${length}">${shipArt(at)}${shipName(at)}</li>`,
    );
    this.node = view(html`<section class="front ${side}" aria-label="${title}">
<h2 class="caption">${title}</h2>${CHART}<ul class="roster">${roster}</ul></section>`);
    const sea = within(this.node, ".sea");
    for (const [index, ship] of this.fleet.entries())
      moor(sea.appendChild(view(html`<div class="ship">${shipArt(index)}</div>`)), mooringOf(ship));
    this.#squares = ALL_SQUARES.map((square) =>
      side === "enemy"
        ? this.#target(square)
        : view(html`<div class="square" role="img" aria-label="${showSquare(square)}"></div>`),
    );
    sea.appendChild(view(html`<div class="squares"></div>`)).append(...this.#squares);
  }

  /** Whether every ship has sunk. */
  get isBeaten(): boolean {
    return isWon(this.fleet, this.history);
  }

  /** Waits for the player to pick a square that has not been shot. */
  async aim(): Promise<Square> {
    this.node.classList.add("under-fire");
    if (document.activeElement === document.body)
      within(this.node, "[tabindex='0']").focus({ preventScroll: true });
    const square = await new Promise<Square>((resolve) => {
      this.node.onclick = ({ target }) => {
        const aimed = ALL_SQUARES[this.#squares.findIndex((node) => node === target && !node.firstChild)];
        if (aimed) resolve(aimed);
      };
    });
    this.node.classList.remove("under-fire");
    return square;
  }

  /** Takes a shot, and says what it did. */
  take(shot: Square): string {
    const before = this.history;
    this.history = fire(this.fleet, before, shot);
    for (const [turn, [square, outcome]] of this.history.entries()) {
      const node = this.#squares[indexOf(square)];
      if (!node?.classList.toggle("latest", before[turn]?.[1] !== outcome)) continue;
      node.innerHTML = markOf(outcome);
      node.setAttribute("aria-disabled", "true");
      node.setAttribute("aria-label", `${showSquare(square)} ${outcome.toLowerCase()}`);
    }
    const outcome = this.history.at(-1)?.[1];
    if (outcome !== "SUNK") return outcome === "HIT" ? "Hit!" : "Miss.";
    const index = this.fleet.findIndex((ship) => includesSquare(ship, shot));
    this.node.querySelectorAll(".ship")[index]?.classList.add("sunk");
    this.node.querySelectorAll("li")[index]?.setAttribute("aria-label", `${shipName(index)}, sunk`);
    return `${shipName(index)} sunk!`;
  }

  /** Marks these squares, and no others. */
  highlight(squares: readonly Square[]): void {
    for (const square of ALL_SQUARES)
      this.#squares[indexOf(square)]?.classList.toggle("allowed", includesSquare(squares, square));
  }

  /** The board is one stop for the Tab key, and the arrow keys move within it. */
  #target(square: Square): HTMLElement {
    const node = view(html`<button class="square" aria-label="${showSquare(square)}"></button>`);
    node.tabIndex = indexOf(square) === 0 ? 0 : -1;
    node.onfocus = () => {
      for (const other of this.#squares) other.tabIndex = other === node ? 0 : -1;
    };
    onArrows(node, (dx, dy) => {
      const next: Square = [square[0] + dx, square[1] + dy];
      if (isOnBoard(next)) this.#squares[indexOf(next)]?.focus();
    });
    return node;
  }
}
