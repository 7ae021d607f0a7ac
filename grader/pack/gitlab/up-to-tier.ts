import { total } from "../../engine/score.ts";
import type { Result } from "../../model/result.ts";
import { isZeroed } from "../../reports/digest/scores.ts";

/** The part of a result that decides one letter: its tier and those below. The letter is still the whole result's. */
export function upToTier(result: Result, tier: string): Result {
  const tiers = result.tiers.slice(0, result.tiers.indexOf(tier) + 1);
  const sections = result.sections.filter((section) => section.tier && tiers.includes(section.tier));
  const caseScore = total(sections, ({ score }) => score);
  const maxScore = total(sections, (section) => section.maxScore);
  return { ...result, sections, caseScore, maxScore, score: isZeroed(result) ? 0 : caseScore };
}
