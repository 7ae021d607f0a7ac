// Random games. The random part is plain small numbers, and any of them make a legal game, so they shrink well.
import fc, { type Arbitrary } from "fast-check";
import { includesSquare, type Square } from "../rules/board.ts";

/** The offsets of a ship's parts. */
export type Shape = readonly Square[];

/** A ship on a board. `variant` is a spare random number, which shrinks to 0. */
export interface Placed {
  shape: Shape;
  anchor: Square;
  squares: Square[];
  variant: number;
}

/** A board part-way through a game: no ship overlaps another, and no shot is repeated. */
export interface Game {
  size: number;
  ships: Placed[];
  shots: Square[];
  /** One more square to ask about. It may be off the board, on a ship, or shot already. */
  target: Square;
}

/** The least and the most of something. */
type Range = [min: number, max: number];

/** A straight shape. */
export const line = (length: number, isVertical = false): Shape =>
  Array.from({ length }, (_, index) => (isVertical ? [0, index] : [index, 0]));

/** A shape from the x of each part and the y of each. */
export const shapeOf = (xs: number[], ys: number[]): Shape => xs.map((x, index) => [x, ys[index] ?? 0]);

/** The item that a random number picks. */
export const pick = <Item>(items: readonly Item[], number: number): Item | undefined =>
  items[number % items.length];

/** One of some items. Unlike `constantFrom`, it shrinks through the earlier ones, not only to the first. */
export const oneOf = <Item>(items: readonly Item[]): Arbitrary<Item> =>
  fc.nat(items.length - 1).map((index) => items[index] as Item);

/** Games within the given ranges. A ship that finds no room is left out. */
export function games(
  shapes: readonly Shape[],
  [min, max]: Range,
  ships: Range,
  moves: Range,
): Arbitrary<Game> {
  const coordinate = fc.nat(max - 1);
  const many = <Item>(item: Arbitrary<Item>, [minLength, maxLength]: Range): Arbitrary<Item[]> =>
    fc.array(item, { minLength, maxLength, size: "max" });
  const edge = fc.integer({ min: -2, max: max + 1 });
  const choices = fc.record({
    ships: many(fc.record({ shape: oneOf(shapes), x: coordinate, y: coordinate, variant: fc.nat(7) }), ships),
    moves: many(fc.record({ kind: fc.nat(3), x: coordinate, y: coordinate }), moves),
    size: fc.integer({ min, max }),
    target: fc.record({ kind: fc.nat(3), x: edge, y: edge }),
  });
  return choices.map(({ size, ships: wishes, moves: aims, target }) => {
    const placed: Placed[] = [];
    for (const wish of wishes) {
      const ship = place(wish, size);
      const taken = placed.flatMap(({ squares }) => squares);
      if (ship && !ship.squares.some((square) => includesSquare(taken, square))) placed.push(ship);
    }
    const shots = distinct(aims.flatMap((aim) => shotsOf(aim, placed, size)));
    return { size, ships: placed, shots, target: targetOf(target, placed, shots, size) };
  });
}

/** The squares without repeats, in the order in which they first come. */
export const distinct = (squares: readonly Square[]): Square[] =>
  squares.filter((square, index) => !includesSquare(squares.slice(0, index), square));

interface Aim {
  kind: number;
  x: number;
  y: number;
}

function place(
  { shape, x, y, variant }: Omit<Aim, "kind"> & Pick<Placed, "shape" | "variant">,
  size: number,
): Placed | undefined {
  const within = (wanted: number, axis: 0 | 1): number => {
    const offsets = shape.map((offset) => offset[axis]);
    const room = size - Math.max(...offsets) + Math.min(...offsets);
    return room > 0 ? (wanted % room) - Math.min(...offsets) : Number.NaN;
  };
  const anchor: Square = [within(x, 0), within(y, 1)];
  if (anchor.some(Number.isNaN)) return undefined;
  return { shape, anchor, variant, squares: shape.map(([dx, dy]) => [anchor[0] + dx, anchor[1] + dy]) };
}

/** A move is any square, a part of a ship, a square beside such a part, or all of a ship. */
function shotsOf({ kind, x, y }: Aim, ships: readonly Placed[], size: number): Square[] {
  const squares = pick(ships, x)?.squares ?? [];
  const part = pick(squares, y);
  if (kind === 0 || !part) return [[x % size, y % size]];
  if (kind !== 2) return kind === 1 ? [part] : squares;
  const [dx, dy] = pick(shapeOf([1, 0, size - 1, 0], [0, 1, 0, size - 1]), x + y) ?? [0, 0];
  return [[(part[0] + dx) % size, (part[1] + dy) % size]];
}

function targetOf(
  { kind, x, y }: Aim,
  ships: readonly Placed[],
  shots: readonly Square[],
  size: number,
): Square {
  const near = (number: number): number => (number > size + 1 ? number % size : number);
  const known = kind === 2 ? ships.flatMap(({ squares }) => squares) : kind === 3 ? shots.toReversed() : [];
  return pick(known, Math.abs(x)) ?? [near(x), near(y)];
}
