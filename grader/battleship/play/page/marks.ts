import type { Outcome } from "../../rules/history.ts";
import { markup } from "./dom.ts";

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
export function markOf(outcome: Outcome): DocumentFragment {
  return markup(`<svg class="shot" viewBox="0 0 100 100" aria-hidden="true">${MARKS[outcome]}</svg>`);
}
