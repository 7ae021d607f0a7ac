// Finds what only holds by chance.
import type { Case, Section } from "../../model/assignment.ts";
import type { RunContext } from "../context.ts";
import { runCase } from "../run-case.ts";

/** The same session under other seeds. A coin passes once in 128 times. */
export function underOtherSeeds(context: RunContext): RunContext[] {
  return Array.from({ length: 7 }, (_, index) => ({ ...context, seed: context.seed + index + 1 }));
}

/** Whether the model solution's answers to a case are more than one of its random draws. */
export async function alwaysPasses(model: RunContext, section: Section, testCase: Case): Promise<boolean> {
  for (const reseeded of underOtherSeeds(model)) {
    if ((await runCase(reseeded, section, testCase)).status !== "passed") return false;
  }
  return true;
}
