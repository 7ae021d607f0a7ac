import type { RunContext, Verdict } from "../engine/context.ts";
import { workspaceOf } from "../engine/workspace.ts";
import type { Case } from "../model/assignment.ts";
import { priced } from "../model/cause-costs.ts";
import type { CaseResult, Result } from "../model/result.ts";
import type { Runner } from "../runners/protocol.ts";
import { addToBundles, type Bundle } from "./bundles.ts";
import { causeOf, causesFrom, type UnpricedCause } from "./causes.ts";
import type { Evidence } from "./evidence.ts";
import { type FailedCase, failedCaseOf, mixesFunctions, runsOf, testedBy } from "./failed-cases.ts";
import { Outline } from "./outline.ts";
import { rootsOf } from "./roots.ts";
import { suspectsOf } from "./suspects.ts";
import { symptomsOf } from "./symptoms.ts";
import { watchBundles } from "./watch.ts";
import { starterCause, withOneInterface, withUnwrittenInOrder } from "./whole-work.ts";

/** Finds the causes of one submission's failures. It watches while the session is open, and explains afterwards. */
export class Diagnosis {
  #evidence: Evidence | undefined;
  readonly #bundles = new Map<string, Bundle>();

  /** The engine's `afterCases`. Public cases are watched before any hidden one runs, so they can carry nothing of it. */
  readonly watch = async (context: RunContext, verdicts: ReadonlyMap<Case, Verdict>): Promise<void> => {
    // The engine starts over where the fault was the machine's.
    if (this.#evidence?.context !== context) this.#evidence = undefined;
    if (!this.#evidence) this.#bundles.clear();
    if ([...verdicts.values()].every(({ status }) => status === "passed")) return;
    const outline = this.#evidence?.outline ?? new Outline(context.submission);
    const runs = runsOf(context.assignment, verdicts);
    const known = new Set(
      [...this.#bundles.values()].flatMap(({ cases }) => cases.map(({ testCase }) => testCase)),
    );
    const failed = runs.flatMap((run) => (known.has(run.testCase) ? [] : (failedCaseOf(run) ?? [])));
    const added = [false, true].flatMap((hidden) => {
      const some = failed.filter(({ testCase }) => testCase.hidden === hidden);
      return addToBundles(
        this.#bundles,
        some.map((one) => [one, symptomsOf(one, context, outline)] as const),
        outline,
      );
    });
    const tested = [...new Set(context.assignment.sections.flatMap(testedBy))];
    this.#evidence = { context, outline, tested, runs, bundles: [...this.#bundles.values()] };
    await watchBundles(context, added);
  };

  /** Parts the two bugs of each cause that a mend has only partly cleared. The next `explain` keeps them apart. */
  async split(sides: ReadonlyMap<string, Bundle["side"]>, runner: Runner): Promise<void> {
    if (!this.#evidence) return;
    const { context, outline } = this.#evidence;
    // A whole game fails for every bug in turn, so it speaks for none.
    const sideOf = (one: FailedCase): Bundle["side"] =>
      mixesFunctions(one) ? undefined : sides.get(`${one.section.id}/${one.testCase.name}`);
    const added: Bundle[] = [];
    for (const bundle of this.#evidence.bundles) {
      const isLeft = (one: FailedCase): boolean => sideOf(one) === "left";
      const [first, ...rest] = bundle.cases;
      const [stray, ...more] = rest.filter((one) => isLeft(one) !== isLeft(first));
      bundle.cases = [first, ...rest.filter((one) => isLeft(one) === isLeft(first))];
      if (stray) added.push({ cases: [stray, ...more], symptoms: symptomsOf(stray, context, outline) });
    }
    this.#evidence.bundles.push(...added);
    for (const bundle of this.#evidence.bundles) bundle.side = bundle.cases.map(sideOf).find(Boolean);
    // Here too, public cases are watched before any hidden one.
    added.sort((a, b) => Number(a.cases[0].testCase.hidden) - Number(b.cases[0].testCase.hidden));
    const session = await runner.open(workspaceOf(context.assignment, context.submission));
    await watchBundles({ ...context, session }, added).finally(() => session.close());
  }

  /** The result with its causes, and with `blocked` for each case that another function's bug kept from its point. */
  explain(result: Result): Result {
    const evidence = this.#evidence;
    if (!evidence) return { ...result, causes: [] };
    const starter = starterCause(evidence);
    const roots = starter ? [] : withUnwrittenInOrder(rootsOf(suspectsOf(evidence), evidence), evidence);
    const unpriced = starter
      ? [starter]
      : withOneInterface(
          roots,
          roots.map((root) => causeOf(root, evidence)),
          evidence,
        );
    const blockers = blockersOf(unpriced);
    const sections = result.sections.map((section) => ({
      ...section,
      cases: section.cases.map((outcome): CaseResult => {
        const blockedBy = blockers.get(`${section.id}/${outcome.name}`);
        const { hint: _hint, passesWith: _passesWith, ...rest } = outcome;
        return blockedBy ? { ...rest, status: "blocked", blockedBy } : outcome;
      }),
    }));
    return { ...result, sections, causes: priced(causesFrom(unpriced), { ...result, sections }) };
  }
}

function blockersOf(unpriced: readonly UnpricedCause[]): Map<string, CaseResult["blockedBy"]> {
  const blocked = unpriced.flatMap(({ cases }) => [...cases].filter(([, by]) => by));
  return new Map(blocked.map(([{ section, testCase }, by]) => [`${section.id}/${testCase.name}`, by]));
}
