import { html } from "../../../reports/html/html.ts";
import { BOARD_SIZE, type Mooring } from "../../rules/board.ts";
import { view } from "./dom.ts";
import { moor } from "./sea.ts";

/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 6;

/** What a drag needs to know, and where its result goes. */
interface DragRules {
  sea: HTMLElement;
  size: number;
  fits(mooring: Mooring): boolean;
  /** Gets no mooring if the ship was let go away from the board. */
  drop(mooring: Mooring | undefined): void;
}

/** Lets a mouse, finger or pen carry a ship. R turns it on the way, and Escape puts it back. */
export function carry(ship: HTMLElement, press: PointerEvent, { sea, size, fits, drop }: DragRules): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const box = ship.getBoundingClientRect();
  let isVertical = ship.classList.contains("vertical");
  // How far from the stern the ship is held, in squares.
  const grip =
    size * (isVertical ? (press.clientY - box.top) / box.height : (press.clientX - box.left) / box.width);
  const carried = view(html`<div class="ship carried"></div>`);
  carried.append(...ship.cloneNode(true).childNodes);
  const landing = view(html`<div class="landing"></div>`);
  const listening = new AbortController();
  let pointer = press;
  let target: Mooring | undefined;

  const follow = (): void => {
    const { left, top, width } = sea.getBoundingClientRect();
    const pixels = width / BOARD_SIZE;
    const x = pointer.clientX - (isVertical ? 0.5 : grip) * pixels;
    const y = pointer.clientY - (isVertical ? grip : 0.5) * pixels;
    moor(carried, { x, y, size, isVertical });
    carried.style.setProperty("--pixels", String(pixels));

    const snapped = (offset: number, length: number): number =>
      Math.min(Math.max(Math.round(offset / pixels), 0), BOARD_SIZE - length);
    const isOverSea = [pointer.clientX - left, pointer.clientY - top].every(
      (offset) => offset > -pixels / 2 && offset < width + pixels / 2,
    );
    const [across, down] = isVertical ? [1, size] : [size, 1];
    target = isOverSea
      ? { x: snapped(x - left, across), y: snapped(y - top, down), size, isVertical }
      : undefined;
    landing.hidden = !target;
    if (target) moor(landing, target);
    landing.classList.toggle("refused", target !== undefined && !fits(target));
  };

  const end = (): void => {
    listening.abort();
    carried.remove();
    landing.remove();
    ship.classList.remove("lifted");
  };

  const on = <Name extends keyof WindowEventMap>(
    name: Name,
    act: (event: WindowEventMap[Name]) => void,
  ): void => addEventListener(name, act, { capture: true, signal: listening.signal });

  on("pointermove", (move) => {
    if (move.pointerId !== press.pointerId) return;
    pointer = move;
    if (!carried.isConnected) {
      if (Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) < CLICK_SLACK) return;
      ship.classList.add("lifted");
      document.body.append(carried);
      sea.append(landing);
    }
    follow();
  });
  on("keydown", (key) => {
    if (!carried.isConnected) return;
    key.stopPropagation();
    if (key.key.toLowerCase() === "r") isVertical = !isVertical;
    follow();
    if (key.key !== "Escape") return;
    end();
    addEventListener("pointerup", ignoreClick, { once: true });
  });
  on("pointercancel", end);
  on("pointerup", ({ pointerId }) => {
    if (pointerId !== press.pointerId) return;
    const wasCarried = carried.isConnected;
    end();
    if (!wasCarried) return;
    ignoreClick();
    drop(target);
  });
}

/** A drag that ends on its own ship is followed by a click, which would turn the ship. */
function ignoreClick(): void {
  const swallow = (click: Event): void => click.stopPropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}
