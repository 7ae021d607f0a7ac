// The cases that can be varied, and what each of their inputs may become.

import type { Recordable } from "../engine/recording/answers.ts";
import type { Assignment, Section } from "../model/assignment.ts";
import { showValue } from "../model/show-value.ts";
import { checksSomething } from "../model/ways.ts";
import { habitsOf } from "./habits.ts";
import { type Input, inputsOf } from "./inputs.ts";
import type { Landmarks } from "./landmarks.ts";
import { otherTexts, otherValues, type Range, type Reach } from "./near-values.ts";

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

/** What each input may become, going by the inputs of all the assignment's cases. */
export function optionsIn(
  { sections }: Assignment,
  landmarks: Landmarks = { numbers: [], strings: [] },
): (input: Input, reach: Reach) => string[] {
  const seen = new Map<string, Map<string, Input["content"]>>();
  for (const { role, content } of sections.flatMap(originsIn).flatMap(inputsOf))
    seen.set(role, (seen.get(role) ?? new Map()).set(JSON.stringify(content), content));
  const known = new Map<string, string[]>();
  return ({ role, content }, reach) => {
    const key = JSON.stringify([reach, role, content]);
    const options =
      known.get(key) ?? optionsFor(content, [...(seen.get(role)?.values() ?? [])], { reach, landmarks });
    known.set(key, options);
    return options;
  };
}

function optionsFor(content: Input["content"], seen: readonly Input["content"][], range: Range): string[] {
  if ("text" in content) {
    const texts = seen.flatMap((one) => ("text" in one ? one.text : []));
    return [...new Set(otherTexts(content.text, texts, range))].filter((text) => text !== content.text);
  }
  const values = seen.flatMap((one) => ("value" in one ? [one.value] : []));
  const own = showValue(content.value);
  const others = otherValues(content.value, values, range);
  const usual = range.reach === "near" ? others.filter(habitsOf(values)) : others;
  return [...new Set(usual.map(showValue))].filter((text) => text !== own);
}
