import type { Family } from "../../authoring/generate/sketch.ts";
import type { Assignment } from "../../model/assignment.ts";
import { UsageError } from "../../support/errors.ts";
import { topicOf } from "../recognise.ts";
import { boardShip } from "./board-ship.ts";
import { computerOpponent } from "./computer-opponent.ts";

/** The random cases that suit an assignment. */
export function familyOf(assignment: Assignment): Family {
  const topic = topicOf(assignment);
  if (topic) return topic === "target" ? boardShip : computerOpponent;
  throw new UsageError(
    `Random games exist only for board-ship, computer-opponent and their copies. For ${assignment.id}, write the steps and run "shipshape cases record".`,
  );
}
