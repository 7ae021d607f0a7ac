import { TimeBudget } from "../../../engine/budget.ts";
import type { RunContext, Verdict } from "../../../engine/context.ts";
import { explainMissingFile } from "../../../engine/explain/load.ts";
import { runJudge } from "../../../engine/run-judge.ts";
import type { Assignment, JudgedCase } from "../../../model/assignment.ts";
import type { Failure } from "../../../model/failure.ts";
import type { Judge } from "../../../model/judge.ts";
import { counted } from "../../../support/wording.ts";
import { judgedCase } from "../../judged-case.ts";
import { botFunction } from "../../judges/bots/check-shot.ts";
import { neededSection } from "../../recognise.ts";
import { type Bug, bugWith, GAME_CASE } from "../bug.ts";
import type { Position } from "./opponent.ts";

/** Calls one of the student's functions as a judge does, so that the engine explains what goes wrong. */
export async function question(context: RunContext, name: string, run: Judge["run"]): Promise<Verdict> {
  const section = neededSection(context.assignment, name);
  if (!(section.file in context.submission.modules)) {
    return { status: "error", failure: explainMissingFile(context, section.file) };
  }
  const testCase: JudgedCase = { ...GAME_CASE, kind: "judge", judge: "game", options: {} };
  return runJudge(context, new TimeBudget(context.assignment).trial(section, testCase), { run });
}

/** A bot's failure, with the position in which it happened as a case. */
export function shotBug(assignment: Assignment, { bot, fleet, shots }: Position, failure: Failure): Bug {
  const section = neededSection(assignment, botFunction(bot));
  const name = `makes an allowed move after ${counted(shots.length, "shot")}`;
  return bugWith(failure, section, name, judgedCase("shot-position", { bot, fleet, shots }));
}
