import { caseFileYaml, type NewCase } from "../../authoring/yaml/case-yaml.ts";
import type { Section } from "../../model/assignment.ts";
import type { Failure } from "../../model/failure.ts";
import { hashOf } from "../../support/files.ts";

/** Why a game paused. */
export interface Bug {
  failure: Failure;
  /** The position as a case file. Code that does not even load has no position. */
  offer?: Offer;
}

/** A case file, ready to be saved in the assignment's folder. */
export interface Offer {
  fileName: string;
  yaml: string;
}

/** What a case that a game makes up has in common with one that was read from a file. */
export const GAME_CASE = {
  name: "a game",
  hidden: false,
  weight: 0,
  points: 0,
  at: { file: "a game", line: 1, column: 1 },
};

/** A failure with its case, whose name gets a tag so that no two offers clash. */
export function bugWith(failure: Failure, section: Section, found: NewCase): Bug {
  if (failure.kind === "load") return { failure };
  const tag = hashOf(caseFileYaml(section.id, [found])).slice(0, 6);
  const yaml = caseFileYaml(section.id, [{ ...found, name: `${found.name} (game ${tag})` }]);
  return { failure, offer: { fileName: `game-${tag}.yaml`, yaml } };
}
