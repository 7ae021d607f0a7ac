import type { Assignment, Case, Section } from "../model/assignment.ts";
import { callsOf } from "./call-names.ts";
import { fullLimit, type Trial, type Verdict } from "./context.ts";

/** Once a budget is spent, cases get this share of their limit: ample for those that the hang does not touch. */
const SHORT_SHARE = 1 / 25;

/**
 * Keeps a hanging method from holding up the run. Each section, and each method, may lose `sectionSeconds`.
 * It counts limits, not measured time, so that its decisions are the same on every machine.
 */
export class TimeBudget {
  readonly #assignment: Assignment;
  readonly #lostBySection = new Map<Section, number>();
  readonly #lostByMethod = new Map<string, number>();

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
  }

  /** Whether any method has been stopped. */
  get hasLostTime(): boolean {
    return this.#lostByMethod.size > 0;
  }

  /** A case with the CPU time that it may have now. */
  trial<Kind extends Case>(section: Section, testCase: Kind): Trial<Kind> {
    const isShortened =
      this.#isSpent(this.#lostBySection.get(section)) || this.#callsSpentMethod(section, testCase);
    const cpuSeconds = fullLimit(this.#assignment, testCase) * (isShortened ? SHORT_SHARE : 1);
    return { section, testCase, cpuSeconds, isShortened };
  }

  /** Counts the time that a case lost, if it was stopped at a limit. */
  charge(trial: Trial, { failure, culprit, alsoTried = [] }: Verdict): void {
    for (const other of alsoTried) this.charge(trial, other);
    const { section, cpuSeconds } = trial;
    const stop = failure?.stop;
    if (!stop) return;
    const { limits, sections } = this.#assignment;
    const shares: Partial<Record<typeof stop, number>> = {
      cpu: 1,
      "wall-clock": limits.wallSeconds / limits.cpuSeconds,
      memory: 1 / 4,
      output: 1 / 4,
    };
    const lost = cpuSeconds * (shares[stop] ?? 0);
    const covering = sections.filter(({ covers }) => culprit !== undefined && covers.includes(culprit));
    if (culprit !== undefined && covering.length > 0) add(this.#lostByMethod, culprit, lost);
    if (covering.length === 0 || covering.includes(section)) add(this.#lostBySection, section, lost);
  }

  #isSpent(lost = 0): boolean {
    return lost >= this.#assignment.limits.sectionSeconds;
  }

  /** A method's own section always starts with the full limit, so that the hang is reported where it lives. */
  #callsSpentMethod({ covers }: Section, testCase: Case): boolean {
    if (!this.hasLostTime || testCase.kind !== "steps") return false;
    return testCase.steps
      .flatMap(callsOf)
      .some((method) => !covers.includes(method) && this.#isSpent(this.#lostByMethod.get(method)));
  }
}

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}
