// What a runner is asked to follow back, and what it saw.
import * as v from "valibot";
import { FRAME, FRAMES, list, text, WHOLE } from "./shapes.ts";

/** What to follow back while a failing case runs again. */
export interface Watch {
  step: number;
  /**
   * `value`: what the step gave. `crash`: the operands of what raised or exited. `loop`: the loop that does not end.
   * `effect`: what the step changed, since a test looked at that.
   * `file`: what was written anywhere but to standard output.
   * `output` has a slice for each span, and `guards` one for each check that the step got past.
   */
  subject: "value" | "effect" | "crash" | "file" | "output" | "guards" | "loop";
  /** Stretches of the step's output, counted in characters from 0. */
  spans: readonly (readonly [start: number, end: number])[];
}

const LINK = v.object({
  ...FRAME.entries,
  /**
   * `writes`: it gives a value that is written out in the code, and `repeats` if it did so several times.
   * `picks`: it looks an item up. `calls`: it called the function of the link before. `ends`: a function has no `return`.
   * `discards`: it drops a result. `shares`: it makes one list stand for several. `spins`: its loop can never end.
   * `disturbs`: it resizes the list that its loop goes through. `leaves`: it returns, so that its loop has one round only.
   * `stalls`: it is all that could move such an endless loop on. `local`: it sets a variable in place of an attribute.
   */
  role: v.picklist([
    "passes",
    "writes",
    "repeats",
    "picks",
    "stores",
    "computes",
    "tests",
    "loops",
    "calls",
    "ends",
    "discards",
    "disturbs",
    "leaves",
    "shares",
    "spins",
    "stalls",
    "local",
  ]),
  /**
   * A letter for each turn on the way back to it. `v`: to another line. `r`: to an operand. `i`: to what chose an item.
   * `c`: to a test that let a line run. `n`: to what changed another item, or might have changed this one.
   */
  route: text(),
  /** The index of the next link toward the result. */
  before: v.nullish(WHOLE),
  /**
   * What a comparison of sizes met. `zero`: its sides were equal, and both 0. `same`: they were one item.
   * `empty`: a loop had no items, or a line never ran. `again`: a `while` began a round that was not its first.
   */
  oddity: v.nullish(v.picklist(["equal", "zero", "negative", "same", "empty", "again"])),
  /** Its place in the order of the run. */
  time: WHOLE,
  /** It ran before the watched step. */
  isEarlier: v.boolean(),
  /** The `def` of each call that was under way, innermost first. */
  callers: FRAMES,
  /** What the line read, what came of it, and where that was stored. All are Python source. */
  variables: list(v.tuple([text(), text()]), 10),
  value: v.optional(text()),
  target: v.optional(text()),
});

/** One thing that a line did for a result. A slice lists them, the nearest to the result first. */
export type Link = v.InferOutput<typeof LINK>;

/** All that one watch saw. */
export const SLICES = list(list(LINK, 100), 20);
