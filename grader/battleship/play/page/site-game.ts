import type { Assignment } from "../../../model/assignment.ts";
import type { Submission } from "../../../model/submission.ts";
import type { Runner } from "../../../runners/protocol.ts";
import { Referee } from "../duel/referee.ts";
import { openStage } from "../stage.ts";
import { mountGame } from "./game.ts";

const HOW_TO_MEND =
  "This page cannot see what you save. Drop your mended files on it, come back to this game, and retry.";

/** Puts the game into the web checker. The two share one runner, so a check must ask the game to stand aside. */
export function mountSiteGame(
  root: HTMLElement,
  assignment: Assignment,
  runner: Runner,
  latest: () => Promise<Submission>,
): Pick<Referee, "standAside"> {
  const referee = new Referee(openStage(assignment, runner, latest));
  mountGame(root, referee, HOW_TO_MEND);
  return referee;
}
