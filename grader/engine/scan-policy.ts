import { POLICY_RULES, type PolicyRule } from "../model/assignment.ts";
import type { Violation } from "../model/result.ts";
import { findViolations } from "../policy/find-violations.ts";
import type { Job } from "../runners/protocol.ts";
import type { RunContext } from "./context.ts";

// It loads no file. Its time is for the largest upload that we take, whatever the assignment gives a case.
const INVENTORY: Job = { kind: "inventory", fresh: { file: "", seed: 0 }, cpuSeconds: 20 };

/** Where a submission goes against the policy, as far as Python could parse it. */
export interface Scan {
  violations: Violation[];
  uncheckedRules?: PolicyRule[];
  /** What was too deep or too large to parse. If it runs all the same, there can be no grade. */
  unsearched?: string;
}

/** Searches the code with Python's own parser. It must come first in its session, before any of that code has run. */
export async function scanPolicy(
  { assignment, submission, session }: RunContext,
  waived?: readonly PolicyRule[],
): Promise<Scan> {
  if (!assignment.policy || submission.files.size === 0) return { violations: [] };
  if (submission.language !== "python") {
    const rules = POLICY_RULES.filter((rule) => assignment.policy?.rules[rule] && !waived?.includes(rule));
    return { violations: [], uncheckedRules: rules.length > 0 ? rules : undefined };
  }
  const [answer] = await session.run([INVENTORY]);
  if (!answer?.inventories) return { violations: [], unsearched: "The code" };
  const all = Object.entries(answer.inventories);
  const inventories = new Map(
    all.flatMap(([path, inventory]) => (inventory ? [[path, inventory] as const] : [])),
  );
  return {
    violations: findViolations(assignment, submission, inventories, waived),
    unsearched: all.find(([, inventory]) => !inventory)?.[0],
  };
}
