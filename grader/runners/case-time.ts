/** Every case runs just after noon, UTC, on 16 September 2026. `driver/core/clock.py` has the same moment. */
export const NOON_MILLISECONDS = 1_789_560_000_000;

/** When a case starts. It varies with the seed, for code that takes its random numbers from the clock. */
export const caseStartMilliseconds = (seed: number): number =>
  NOON_MILLISECONDS + Math.floor((seed * 61_803.399) % 3_000_000);
