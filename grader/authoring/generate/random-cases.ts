import fc from "fast-check";
import type { Runner } from "../../runners/protocol.ts";
import { UsageError } from "../../support/errors.ts";
import { draftOf, type Folder, modelSolution } from "../folder.ts";
import type { NewFile } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { complete } from "./complete-sketch.ts";
import { placed, type SearchOptions } from "./searches.ts";

/** Spare samples, for those that come up twice. */
const OVERSAMPLING = 10;

/** A file of seeded random games, with the model solution's answers. It has fewer than `count` if no more differ. */
export async function randomGames(
  folder: Folder,
  runner: Runner,
  options: SearchOptions & { count: number },
): Promise<NewFile> {
  const { family, seed, count } = options;
  const assignment = draftOf(folder);
  // Whole games, unless the section has none.
  const [{ probe, section, whitespace }] = placed(
    assignment,
    [...family.games, ...family.probes],
    options.section,
  );
  const sampled = fc.sample(probe.sketches, { seed, numRuns: count * OVERSAMPLING, unbiased: true });
  const sketches = [...new Map(sampled.map((sketch) => [JSON.stringify(sketch), sketch])).values()];
  const cases: NewFile["cases"] = [];
  await withSession(assignment, modelSolution(assignment, folder), runner, async (model) => {
    for (const sketch of sketches) {
      const completed = cases.length < count && (await complete(model, section, sketch, whitespace));
      if (completed) cases.push(completed.written);
    }
  });
  if (cases.length === 0)
    throw new UsageError('The model solution finishes no random game. Run "shipshape cases validate".');
  return {
    stem: `${section.id}-seed-${seed}`,
    comment: `Random games from "shipshape cases generate --seed ${seed}".`,
    section,
    cases,
  };
}
