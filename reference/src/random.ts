/** A source of numbers from 0 up to, but not including, 1. `Math.random` is one. */
export type Random = () => number;

/** A source that gives the same numbers for the same whole-number seed. */
export function seededRandom(seed: number): Random {
  // A counter passed through MurmurHash3's finaliser. A submission cannot import a package for this.
  let state = mix(seed);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
}

function mix(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** A whole number from 0 up to, but not including, `limit`. */
export function randomBelow(limit: number, random: Random): number {
  return Math.floor(random() * limit);
}

/** One of the items, each as likely as the next. */
export function randomChoice<Item>(items: readonly Item[], random: Random): Item {
  const item = items[randomBelow(items.length, random)];
  if (item === undefined) throw new RangeError("There is nothing left to choose from.");
  return item;
}
