// Random cases for any assignment, made by varying the inputs of those that it has.
import fc from "fast-check";
import type { Assignment, Section } from "../../model/assignment.ts";
import { showValue } from "../../model/show-value.ts";
import { checksSomething } from "../../model/ways.ts";
import type { Recordable } from "../record/plan.ts";
import { type Input, inputsOf, withInputs } from "./inputs.ts";
import type { Landmarks } from "./landmarks.ts";
import { atLandmarks, otherTexts, otherValues, type Reach, textsAtLandmarks } from "./near-values.ts";
import type { Probe, VariedSketch } from "./sketch.ts";

const MOST_CHANGES = 3;
const RUNS_PER_CASE = 60;
const MOST_RUNS = 400;

// A search knows an origin by its identity, so each is made once.
const madeFor = new WeakMap<Section, Recordable[]>();

/** The cases of a section that can be varied. A withdrawn one may be wrong, and `either` has no one answer. */
export function originsIn(section: Section): Recordable[] {
  const origins =
    madeFor.get(section) ??
    section.cases.flatMap((one): Recordable[] => {
      if (one.points === 0 || one.kind === "judge" || one.kind === "test") return [];
      if (one.kind === "script" || !one.either) return [one];
      const steps = one.steps.slice(0, one.either.after);
      return steps.some(checksSomething) ? [{ ...one, steps, either: undefined }] : [];
    });
  madeFor.set(section, origins);
  return origins;
}

/** Gives variations of some cases, or nothing if none of them has an input that can change. */
export type Varier = (
  origins: readonly Recordable[],
  reach: Reach,
) => Pick<Probe, "sketches" | "runs"> | undefined;

/** A varier that draws on the inputs of all the assignment's cases. */
export function varierFor({ sections }: Assignment, landmarks: Landmarks): Varier {
  const seen = new Map<string, Map<string, Input["content"]>>();
  for (const { role, content } of sections.flatMap(originsIn).flatMap(inputsOf))
    seen.set(role, (seen.get(role) ?? new Map()).set(JSON.stringify(content), content));
  const known = new Map<string, string[]>();
  return (origins, reach) =>
    variationsOf(origins, ({ role, content }) => {
      const key = JSON.stringify([reach, role, content]);
      const options =
        known.get(key) ?? optionsFor(content, [...(seen.get(role)?.values() ?? [])], reach, landmarks);
      known.set(key, options);
      return options;
    });
}

function variationsOf(
  origins: readonly Recordable[],
  optionsOf: (input: Input) => string[],
): ReturnType<Varier> {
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

function optionsFor(
  content: Input["content"],
  seen: readonly Input["content"][],
  reach: Reach,
  landmarks: Landmarks,
): string[] {
  if ("text" in content) {
    const texts = seen.flatMap((one) => ("text" in one ? one.text : []));
    const others =
      reach === "landmark"
        ? textsAtLandmarks(content.text, landmarks)
        : otherTexts(content.text, texts, reach);
    return [...new Set(others)].filter((text) => text !== content.text);
  }
  const values = seen.flatMap((one) => ("value" in one ? [one.value] : []));
  const own = showValue(content.value);
  const others =
    reach === "landmark"
      ? atLandmarks(content.value, values, landmarks)
      : otherValues(content.value, values, reach);
  return [...new Set(others.map(showValue))].filter((text) => text !== own);
}
