import type { CaseKeys } from "../../../authoring/yaml/case-yaml.ts";
import type { Step, StepsCase } from "../../../model/assignment.ts";
import { parseStatement } from "../../../syntax/statement.ts";
import { GAME_CASE } from "../bug.ts";
import type { Call } from "./target-game.ts";

/** As in the suite's whole games, spacing stops no game: `check` is where it counts. */
const WHITESPACE = "all";

/** A call as a step that expects what the reference gave. */
export function stepOf({ source, calls, returns, prints }: Call): Step {
  const value = returns === undefined ? undefined : { value: returns, anyOrder: false };
  return { statement: parseStatement(source), calls, returns: value, prints, at: GAME_CASE.at };
}

/** A call with nothing expected of it but that it does not raise. */
export const unchecked = ({ source, calls, onlyLooks }: Call): Call => ({ source, calls, onlyLooks });

/** Steps as a case that the engine can judge. */
export const caseOf = (steps: Step[]): StepsCase => ({
  ...GAME_CASE,
  kind: "steps",
  whitespace: WHITESPACE,
  steps,
});

/** The keys of a case in which `setUp` leads to the one call that is tested. */
export function caseKeys(setUp: readonly Call[], { source, returns, prints }: Call): CaseKeys {
  const expected =
    prints !== undefined ? { prints } : returns === undefined ? { raises: "nothing" } : { returns };
  return {
    whitespace: prints === undefined ? undefined : WHITESPACE,
    steps: [...setUp.map((call) => call.source), { run: source, ...expected }],
  };
}
