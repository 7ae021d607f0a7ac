import { ALL_SQUARES, BOARD_SIZE } from "../../rules/board.ts";
import type { Mooring } from "../duel/moorings.ts";
import { element, markup } from "./dom.ts";

const CRESTS = 46;

/** Wave crests, spread evenly but in no visible pattern by steps of two irrational fractions. */
function waves(first: number): DocumentFragment {
  const crests = Array.from({ length: CRESTS }, (_, index) => {
    const [x, y] = [0.754877, 0.56984].map((step) => Math.round((((first + index) * step) % 1) * 800));
    return `M${x} ${y}q9 8 18 0q9 8 18 0`;
  });
  return markup(
    `<svg class="waves" viewBox="0 0 800 800" aria-hidden="true"><path d="${crests.join("")}"/></svg>`,
  );
}

function axis(side: "columns" | "rows"): HTMLElement {
  const labels = ALL_SQUARES.slice(0, BOARD_SIZE).map(([x]) => element("span", {}, String(x)));
  return element("div", { class: `axis ${side}`, "aria-hidden": "true" }, ...labels);
}

/** An empty board: the `chart` with its labels, and the `sea` inside it that ships are put on. */
export function drawSea(): { chart: HTMLElement; sea: HTMLElement } {
  const sea = element("div", { class: "sea" }, waves(0), waves(CRESTS));
  return { chart: element("div", { class: "chart" }, axis("columns"), axis("rows"), sea), sea };
}

/** Lays an element over the squares of a mooring. */
export function moor(node: HTMLElement, { x, y, size, isVertical }: Mooring): void {
  for (const [name, value] of Object.entries({ x, y, size }))
    node.style.setProperty(`--${name}`, String(value));
  node.classList.toggle("vertical", isVertical);
}
