import type { Family } from "../../authoring/generate/sketch.ts";
import type { Assignment } from "../../model/assignment.ts";
import { topicOf } from "../recognise.ts";
import { boardShip } from "./board-ship.ts";
import { computerOpponent } from "./computer-opponent.ts";

/** The random games that suit an assignment, if it is one of the two or a copy. */
export function familyOf(assignment: Assignment): Family | undefined {
  const topic = topicOf(assignment);
  return topic && { target: boardShip, duel: computerOpponent }[topic];
}
