import { html } from "../../../reports/html/html.ts";
import { type Mooring, SHIP_SIZES, showSquare } from "../../rules/board.ts";
import { onArrows, view, within } from "./dom.ts";
import { carry } from "./drag.ts";
import { fits, type Moorings, nearestFree, nextFree } from "./moorings.ts";
import { moor } from "./sea.ts";
import { shipArt, shipName } from "./ship-art.ts";

/** No ship is placed. */
export const IN_DOCK: Moorings = SHIP_SIZES.map(() => undefined);

/** The ships on a screen's board and in its dock, which are moved by pointer or keyboard. */
export class Harbour {
  moorings = IN_DOCK;
  readonly #sea: HTMLElement;
  readonly #ships: { ship: HTMLElement; berth: HTMLElement; size: number }[];
  readonly #onChange: (news: string) => void;
  #chosen = 0;

  constructor(screen: HTMLElement, onChange: (news: string) => void) {
    this.#sea = within(screen, ".sea");
    this.#onChange = onChange;
    this.#ships = SHIP_SIZES.map((size, index) => {
      const berth = within(screen, ".dock").appendChild(view(html`<div class="berth"></div>`));
      berth.style.setProperty("--size", String(size));
      return { ship: this.#launch(index, size), berth, size };
    });
  }

  /** Puts every ship at once. */
  arrange(moorings: Moorings, news: string): void {
    const focused = this.#ships.find(({ ship }) => ship === document.activeElement)?.ship;
    this.moorings = moorings;
    for (const [index, { ship, berth, size }] of this.#ships.entries()) {
      const mooring = moorings[index];
      moor(ship, mooring ?? { x: 0, y: 0, size, isVertical: false });
      ship.setAttribute("aria-label", describe(index, mooring));
      const home = mooring ? this.#sea : berth;
      if (ship.parentElement !== home) home.append(ship);
    }
    focused?.focus({ preventScroll: true });
    this.#onChange(news);
  }

  /** Turns the ship that was last touched, moving it no further than it must. */
  rotate(): void {
    const index = this.#chosen;
    const from = this.moorings[index] ?? { x: 0, y: 0, size: SHIP_SIZES[index] ?? 0, isVertical: false };
    this.#move(index, nearestFree(this.moorings, index, { ...from, isVertical: !from.isVertical }));
  }

  #launch(index: number, size: number): HTMLElement {
    const ship = view(html`<button type="button" class="ship">${shipArt(index)}</button>`);
    // Safari gives a button no focus when it is pressed.
    for (const name of ["focus", "pointerdown"]) ship.addEventListener(name, () => this.#choose(index));
    ship.addEventListener("click", () => {
      if (this.moorings[index]) this.rotate();
      else this.#undock(index, size);
    });
    ship.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key.toLowerCase() === "r" && !ctrlKey && !metaKey) this.rotate();
    });
    onArrows(ship, (dx, dy) => {
      if (this.moorings[index]) this.#move(index, nextFree(this.moorings, index, dx, dy));
      else this.#undock(index, size);
    });
    const isFree = (mooring: Mooring): boolean => fits(this.moorings, index, mooring);
    const drop = (mooring?: Mooring): void => {
      if (mooring) this.#move(index, isFree(mooring) ? mooring : undefined);
      else this.arrange(this.moorings.with(index, undefined), describe(index, undefined));
    };
    ship.addEventListener("pointerdown", (press) =>
      carry(ship, press, { sea: this.#sea, size, fits: isFree, drop }),
    );
    return ship;
  }

  #choose(index: number): void {
    this.#chosen = index;
    for (const [at, { ship }] of this.#ships.entries()) ship.classList.toggle("chosen", at === index);
  }

  #undock(index: number, size: number): void {
    const nearest = (isVertical: boolean) =>
      nearestFree(this.moorings, index, { x: 0, y: 0, size, isVertical });
    this.#move(index, nearest(false) ?? nearest(true));
  }

  #move(index: number, mooring: Mooring | undefined): void {
    if (mooring) this.arrange(this.moorings.with(index, mooring), describe(index, mooring));
    else this.#onChange(`There is no room for the ${shipName(index)} there.`);
  }
}

function describe(index: number, mooring: Mooring | undefined): string {
  if (!mooring) return `${shipName(index)} in the dock.`;
  const direction = mooring.isVertical ? "vertical" : "horizontal";
  return `${shipName(index)} at ${showSquare([mooring.x, mooring.y])}, ${direction}.`;
}
