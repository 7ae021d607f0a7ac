import type { Failure } from "../model/failure.ts";
import type { StepAnswer } from "../runners/protocol.ts";
import { exceptionOracle } from "./oracles/exception.ts";
import type { Demand, Setting } from "./oracles/oracle.ts";
import { outputOracle } from "./oracles/output.ts";
import { dialogueOracle, programOracle } from "./oracles/program.ts";
import { valueOracle } from "./oracles/value.ts";

const ORACLES = [exceptionOracle, valueOracle, dialogueOracle, outputOracle, programOracle];

/** The first way in which an answer falls short of its step, if there is one. */
export function checkStep(step: Demand, answer: StepAnswer, setting: Setting): Failure | undefined {
  if (step.isOptional) return undefined;
  for (const oracle of ORACLES) {
    const failure = oracle(step, answer, setting);
    if (failure) return failure;
  }
  return undefined;
}
