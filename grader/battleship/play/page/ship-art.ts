// Ships seen from above, bow to the right. One square of the board is 100 units.
import { Html } from "../../../reports/html/html.ts";

const box = (paint: string, x: number, y: number, width: number, height: number, radius = 3): string =>
  `<rect class="${paint}" x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}"/>`;

const disc = (paint: string, x: number, y: number, radius: number): string =>
  `<circle class="${paint}" cx="${x}" cy="${y}" r="${radius}"/>`;

const path = (paint: string, outline: string): string => `<path class="${paint}" d="${outline}"/>`;

function outline(stern: number, bow: number, beam: number): string {
  const [top, bottom, shoulder] = [50 - beam, 50 + beam, bow - beam * 3.6];
  return `M${stern + 22} ${top + 4}L${stern + 70} ${top}H${shoulder}Q${bow - beam} ${top + 3} ${bow} 50
    Q${bow - beam} ${bottom - 3} ${shoulder} ${bottom}H${stern + 70}L${stern + 22} ${bottom - 4}
    Q${stern} ${bottom - 7} ${stern} 50Q${stern} ${top + 7} ${stern + 22} ${top + 4}Z`;
}

const hull = (length: number, beam: number, deck = "deck"): string =>
  path("foam", outline(8, length - 6, beam)) +
  path("hull", outline(8, length - 6, beam)) +
  path(deck, outline(14, length - 17, beam - 5));

function turret(x: number, facing: 1 | -1, barrels: number[], scale = 1): string {
  const guns = barrels.map((y) => box("gun", 8, y - 1.8, 32, 3.6, 1)).join("");
  const house = path("cabin", "M-9-14H6L15-9V9L6 14H-9Q-17 0-9-14Z") + disc("dark", -3, 0, 3);
  return `<g transform="translate(${x} 50) scale(${facing * scale} ${scale})">${guns}${house}</g>`;
}

const funnel = (x: number): string => box("hull", x - 11, 41, 22, 18, 8) + box("dark", x - 7, 45, 14, 10, 5);

const bridge = (x: number): string =>
  path("tower", `M${x - 16} 36H${x + 6}L${x + 16} 43V57L${x + 6} 64H${x - 16}Z`) +
  path("glass", `M${x + 4} 40L${x + 11} 45V55L${x + 4} 60`) +
  path("mast", `M${x - 6} 30V70`) +
  disc("white", x - 6, 50, 4.5);

const boats = (x: number, beam: number): string =>
  box("orange", x, 47 - beam, 18, 6) + box("orange", x, 47 + beam, 18, 6);

const jet = (x: number, y: number, angle: number): string =>
  `<path class="white" transform="translate(${x} ${y}) rotate(${angle})"
    d="M17 0L5-3L-5-13H-9L-6-3L-12-3L-15-7H-17L-16 0L-17 7H-15L-12 3L-6 3L-9 13H-5L5 3Z"/>`;

const carrier = [
  path("foam", outline(10, 494, 32)),
  path("hull", outline(10, 494, 32)),
  path("runway", "M16 24L80 20L104 10H330L372 24L474 32V68L372 78L350 90H110L84 80L16 76Z"),
  path("edge", "M26 36L318 17M26 66L344 45"),
  path("stripe", "M34 50L330 31M366 43H464M366 58H464"),
  box("cabin", 246, 67, 78, 20),
  box("tower", 280, 70, 38, 14),
  disc("white", 298, 77, 4.5),
  box("dark", 254, 72, 16, 10),
  jet(130, 74, -60),
  jet(166, 74, -60),
  jet(202, 73, -60),
  jet(398, 43, 0),
];

const battleship = [
  hull(400, 34, "teak"),
  box("cabin", 132, 30, 112, 40, 10),
  boats(160, 24),
  boats(190, 24),
  funnel(154),
  funnel(184),
  bridge(222),
  turret(66, -1, [-7, 0, 7]),
  turret(110, -1, [-7, 0, 7]),
  turret(312, 1, [-7, 0, 7]),
  turret(266, 1, [-7, 0, 7]),
];

const cruiser = [
  hull(300, 29),
  disc("pad", 42, 50, 16),
  path("edge", "M36 43H48M36 57H48M42 43V57"),
  box("cabin", 104, 34, 92, 32, 8),
  boats(122, 20),
  funnel(121),
  funnel(147),
  bridge(180),
  turret(88, -1, [-4, 4], 0.75),
  turret(222, 1, [-4, 4], 0.9),
];

const SUBMARINE_HULL = "M12 50Q50 27 110 26H240Q290 28 291 50Q290 72 240 74H110Q50 73 12 50Z";
const submarine = [
  path("foam", SUBMARINE_HULL),
  path("diver", "M20 25H31L46 50L31 75H20L24 50Z"),
  path("diver", SUBMARINE_HULL),
  box("sheen", 62, 40, 208, 20, 10),
  ...[84, 103, 122, 141].map((x) => disc("dark", x, 50, 5.5)),
  box("hull", 196, 20, 12, 60, 5),
  box("cabin", 166, 39, 60, 22, 11),
  disc("dark", 210, 50, 4),
  disc("orange", 184, 50, 3.5),
  disc("dark", 254, 50, 4),
];

const destroyer = [
  hull(200, 24),
  box("cabin", 62, 38, 62, 24, 7),
  funnel(78),
  bridge(110),
  turret(44, -1, [0], 0.65),
  turret(144, 1, [0], 0.75),
];

const CLASSES = [
  { name: "Carrier", size: 5, parts: carrier },
  { name: "Battleship", size: 4, parts: battleship },
  { name: "Cruiser", size: 3, parts: cruiser },
  { name: "Submarine", size: 3, parts: submarine },
  { name: "Destroyer", size: 2, parts: destroyer },
] as const;

const classOf = (index: number) => CLASSES[index] ?? CLASSES[4];

/** The name of the ship at an index of a fleet that is sorted longest first. */
export const shipName = (index: number): string => classOf(index).name;

/** The picture of the ship at an index of a fleet that is sorted longest first. */
export function shipArt(index: number): Html {
  const { size, parts } = classOf(index);
  return new Html(
    `<svg class="art" viewBox="0 0 ${size * 100} 100" aria-hidden="true">${parts.join("")}</svg>`,
  );
}
