import fc from "fast-check";
import { alwaysPasses } from "../../engine/recording/other-seeds.ts";
import type { Case } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { UsageError } from "../../support/errors.ts";
import { originsIn } from "../../variations/choices.ts";
import { newCases } from "../../variations/fresh-cases.ts";
import { assignmentSoFar, type Folder, modelSolution } from "../folder.ts";
import type { NewFile } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { keysOf } from "../yaml/case-keys.ts";
import { complete } from "./complete-sketch.ts";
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
  const [{ probe, section, whitespace, isVaried }] = some(
    written.length > 0 ? written : variations(assignment, options),
    options,
  );
  const cases: NewFile["cases"] = [];
  await withSession(assignment, modelSolution(assignment, folder), runner, async (model) => {
    if (isVaried) {
      const isFit = (testCase: Case): Promise<boolean> => alwaysPasses(model, section, testCase);
      cases.push(...(await newCases(model, section, originsIn(section), { seed, count, isFit })).map(keysOf));
      return;
    }
    const sampled = fc.sample(probe.sketches, { seed, numRuns: count * OVERSAMPLING, unbiased: true });
    for (const sketch of new Map(sampled.map((one) => [JSON.stringify(one), one])).values()) {
      const completed = cases.length < count && (await complete(model, section, sketch, whitespace));
      if (completed) cases.push(completed.written);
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
