// Random cases for any assignment, made by varying the inputs of those that it has.
import fc from "fast-check";
import type { Recordable } from "../../engine/recording/answers.ts";
import { type Input, inputsOf, withInputs } from "../../variations/inputs.ts";
import type { Probe, VariedSketch } from "./sketch.ts";

const MOST_CHANGES = 3;
const RUNS_PER_CASE = 60;
const MOST_RUNS = 400;

/** Gives variations of some cases, or nothing if none of them has an input that can change. */
export function variationsOf(
  origins: readonly Recordable[],
  optionsOf: (input: Input) => string[],
): Pick<Probe, "sketches" | "runs"> | undefined {
  const choices = origins.flatMap((origin) => {
    const open = [...inputsOf(origin).map(optionsOf).entries()].filter(([, others]) => others.length > 0);
    return open.length > 0 ? { origin, open } : [];
  });
  if (choices.length === 0) return undefined;
  // Only the number of changes shrinks: no option is simpler than another.
  const number = fc.noShrink(fc.noBias(fc.nat()));
  const changes = fc.array(fc.tuple(number, number), { minLength: 1, maxLength: MOST_CHANGES });
  const sketches = fc.tuple(number, changes).map(([which, picks]): VariedSketch => {
    const { origin, open } = pick(choices, which);
    const chosen = new Map(
      picks.map(([place, option]) => {
        const [index, others] = pick(open, place);
        return [index, pick(others, option)];
      }),
    );
    let index = 0;
    return { name: `${origin.name}, varied`, varied: withInputs(origin, () => chosen.get(index++)) };
  });
  return { sketches, runs: Math.min(choices.length * RUNS_PER_CASE + RUNS_PER_CASE, MOST_RUNS) };
}

const pick = <Item>(items: readonly Item[], number: number): Item => items[number % items.length] as Item;
