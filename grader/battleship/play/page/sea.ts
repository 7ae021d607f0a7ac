import { type Html, html } from "../../../reports/html/html.ts";
import { BOARD_SIZE, type Mooring } from "../../rules/board.ts";
import type { Outcome } from "../../rules/history.ts";

const CRESTS = 46;

/** Wave crests, spread evenly but in no visible pattern by steps of two irrational fractions. */
function waves(first: number): Html {
  const crests = Array.from({ length: CRESTS }, (_, index) => {
    const [x, y] = [0.754877, 0.56984].map((step) => Math.round((((first + index) * step) % 1) * 800));
    return `M${x} ${y}q9 8 18 0q9 8 18 0`;
  });
  return html`<svg class="waves" viewBox="0 0 800 800" aria-hidden="true"><path d="${crests}"/></svg>`;
}

const LABELS = Array.from({ length: BOARD_SIZE }, (_, index) => html`<span>${index}</span>`);

/** An empty board with its labels. Ships are put on its `.sea`. */
export const CHART: Html = html`<div class="chart"><div class="axis columns" aria-hidden="true">${LABELS}</div>
<div class="axis rows" aria-hidden="true">${LABELS}</div><div class="sea">${waves(0)}${waves(CRESTS)}</div></div>`;

/** Lays an element over the squares of a mooring. */
export function moor(node: HTMLElement, { x, y, size, isVertical }: Mooring): void {
  for (const [name, value] of Object.entries({ x, y, size }))
    node.style.setProperty(`--${name}`, String(value));
  node.classList.toggle("vertical", isVertical);
}

const BURST = `<path class="burst"
  d="M50 4L59 31L82 17L71 42L97 50L71 59L83 83L58 71L50 97L41 71L17 83L29 58L3 50L29 41L17 17L42 30Z"/>`;

const MARKS: Record<Outcome, string> = {
  MISS: `<circle class="ripple" cx="50" cy="50" r="25"/><circle class="plume" cx="50" cy="50" r="11"/>
    <circle class="spray" cx="50" cy="50" r="30"/>`,
  HIT: `<ellipse class="scorch" cx="50" cy="60" rx="33" ry="27"/>
    <path class="fire" d="M50 82C30 82 22 66 28 50C30 44 35 41 35 32C41 36 43 40 43 45C50 37 53 26 49 12
      C66 22 68 36 66 46C69 44 71 41 72 37C82 58 76 82 50 82Z"/>
    <path class="core" d="M51 79C38 79 36 68 42 60C47 54 52 52 53 44C60 52 66 60 64 68C63 75 58 79 51 79Z"/>${BURST}`,
  SUNK: `<path class="cross" d="M34 34L66 66M66 34L34 66"/>${BURST}`,
};

/** The picture of a shot: a splash, a fire or a wreck's cross. */
export const markOf = (outcome: Outcome): string =>
  `<svg class="shot" viewBox="0 0 100 100" aria-hidden="true">${MARKS[outcome]}</svg>`;
