import fc from "fast-check";
import { alwaysPasses } from "../../engine/recording/other-seeds.ts";
import type { Case } from "../../model/assignment.ts";
import type { Runner } from "../../runners/protocol.ts";
import { UsageError } from "../../support/errors.ts";
import { optionsIn, originsIn } from "../../variations/choices.ts";
import { newCases } from "../../variations/fresh-cases.ts";
import { type Input, inputsOf } from "../../variations/inputs.ts";
import { assignmentSoFar, type Folder, modelSolution } from "../folder.ts";
import type { NewFile } from "../new-cases.ts";
import { withSession } from "../session.ts";
import { keysOf } from "../yaml/case-keys.ts";
import { complete } from "./complete-sketch.ts";
import { nothingToVary, placed, type SearchOptions, sectionsOf } from "./searches.ts";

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
  const optionsOf = optionsIn(assignment);
  const canVary = (input: Input): boolean => optionsOf(input, "near").length > 0;
  const [probe] = placed(assignment, family ? [...family.games, ...family.probes] : [], options);
  const section =
    probe?.section ??
    sectionsOf(assignment, options).find((one) => originsIn(one).flatMap(inputsOf).some(canVary));
  if (!section) throw nothingToVary(options);
  const cases = await withSession(assignment, modelSolution(assignment, folder), runner, async (model) => {
    const isFit = (testCase: Case): Promise<boolean> => alwaysPasses(model, section, testCase);
    if (!probe)
      return (await newCases(model, section, originsIn(section), { seed, count, isFit })).map(keysOf);
    const sampled = fc.sample(probe.sketches, { seed, numRuns: count * OVERSAMPLING, unbiased: true });
    const games: NewFile["cases"] = [];
    for (const sketch of new Map(sampled.map((one) => [JSON.stringify(one), one])).values()) {
      const completed = games.length < count && (await complete(model, probe, sketch));
      if (completed) games.push(completed.written);
    }
    return games;
  });
  if (cases.length === 0)
    throw new UsageError(
      `The model solution gives a steady answer to no random case of ${section.id}. Run "shipshape cases validate", or try another --section or --seed.`,
    );
  const comment = `Random ${probe ? "games" : "variations"} from "shipshape cases generate --seed ${seed}".`;
  return { stem: `${section.id}-seed-${seed}`, comment, section, cases };
}
