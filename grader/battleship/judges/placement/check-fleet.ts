import type { Figure } from "../../../model/failure.ts";
import type { JudgeFailure } from "../../../model/judge.ts";
import type { Language, Value } from "../../../model/value.ts";
import type { Fleet } from "../../rules/board.ts";
import { drawBoard } from "../../rules/draw-board.ts";
import { showReturned, squareAdvice, unfinishedAdvice } from "../../rules/read-square.ts";
import { type BrokenRule, FLEET_RULES } from "./fleet-rules.ts";
import { mistypedPart, readFleet } from "./read-fleet.ts";

/** One of the things that make a single fleet legal. */
export type FleetRule = "types" | keyof typeof FLEET_RULES;

/** The one list of arguments that `place_ships` is called with. */
export const NO_ARGUMENTS: readonly (readonly Value[])[] = [[]];

const ALL_RULES = ["types", ...Object.keys(FLEET_RULES)] as FleetRule[];
const SHIP_LETTERS = "ABCDEFGH";

/** The ships in a result of `place_ships` if it keeps these rules, or else the first that it breaks. */
export function checkFleet(
  answer: Value,
  language: Language,
  rules: readonly FleetRule[] = ALL_RULES,
): { fleet: Fleet; failure?: undefined } | { fleet?: undefined; failure: JudgeFailure; broken: FleetRule } {
  const fleet = readFleet(answer);
  if (!fleet || (rules.includes("types") && mistypedPart(answer, language))) {
    return { failure: typeFinding(answer, language), broken: "types" };
  }
  for (const rule of rules) {
    const breach = rule === "types" ? undefined : FLEET_RULES[rule](fleet);
    if (!breach) continue;
    const failure: JudgeFailure = {
      reason: `place_ships ${breach.what}.`,
      advice: breach.advice,
      code: ["place_ships()  # random, so it may take several tries"],
      expected: breach.expected,
      actual: showReturned(answer),
      figure: drawFleet(fleet, breach.mark),
    };
    return { failure, broken: rule };
  }
  return { fleet };
}

function typeFinding(answer: Value, language: Language): JudgeFailure {
  const { part, due } = mistypedPart(answer, language) ?? { part: answer, due: "a list of ships" };
  const advice =
    part === answer
      ? unfinishedAdvice(part)
      : due.startsWith("a square")
        ? squareAdvice(part, language)
        : "Append each ship to the result as one whole list.";
  return {
    reason:
      part === answer
        ? `place_ships did not return ${due}.`
        : `place_ships gave ${showReturned(part)} where ${due} is due.`,
    ...(advice && { advice }),
    code: ["place_ships()"],
    expected: "a list of ships, each a list of (x, y) tuples",
    actual: showReturned(answer),
  };
}

/** The board with a letter for each ship, and the squares at fault marked. */
export function drawFleet(fleet: Fleet, mark?: BrokenRule["mark"]): Figure {
  const ships = fleet.slice(0, SHIP_LETTERS.length).map((squares, index) => ({
    symbol: SHIP_LETTERS.charAt(index),
    meaning: `ship of size ${squares.length}`,
    squares,
  }));
  return drawBoard(mark ? [...ships, { symbol: "!", tone: "bad", ...mark }] : ships);
}
