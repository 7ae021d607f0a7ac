import fc from "fast-check";
import type { Runner } from "../../runners/protocol.ts";
import { UsageError } from "../../support/errors.ts";
import { assignmentSoFar, type Folder, modelSolution } from "../folder.ts";
import type { NewFile } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { complete } from "./complete-sketch.ts";
import { alwaysPasses } from "./find-case.ts";
import { placed, type SearchOptions, some, variations } from "./searches.ts";

/** Spare samples, for those that come up twice or that the model solution refuses. */
const OVERSAMPLING = 10;

/** A file of seeded random games, with the model solution's answers. It has fewer than `count` if no more differ. */
export async function randomGames(
  folder: Folder,
  runner: Runner,
  options: SearchOptions & { count: number },
): Promise<NewFile> {
  const { family, seed, count } = options;
  const assignment = assignmentSoFar(folder);
  // Whole games, unless the section has none.
  const written = placed(assignment, family ? [...family.games, ...family.probes] : [], options);
  const searches = written.length > 0 ? written : variations(assignment, options);
  const [{ probe, section, whitespace, isVaried }] = some(searches, options);
  const sampled = fc.sample(probe.sketches, { seed, numRuns: count * OVERSAMPLING, unbiased: true });
  const sketches = [...new Map(sampled.map((sketch) => [JSON.stringify(sketch), sketch])).values()];
  const cases: NewFile["cases"] = [];
  await withSession(assignment, modelSolution(assignment, folder), runner, async (model) => {
    for (const sketch of sketches) {
      const completed = cases.length < count && (await complete(model, section, sketch, whitespace));
      if (completed && (!isVaried || (await alwaysPasses(model, section, completed.testCase))))
        cases.push(completed.written);
    }
  });
  if (cases.length === 0)
    throw new UsageError(
      `The model solution gives a steady answer to no random case of ${section.id}. Run "shipshape cases validate", or try another --section or --seed.`,
    );
  return {
    stem: `${section.id}-seed-${seed}`,
    comment: `Random ${isVaried ? "variations" : "games"} from "shipshape cases generate --seed ${seed}".`,
    section,
    cases,
  };
}
