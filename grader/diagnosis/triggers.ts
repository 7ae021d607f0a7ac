// Tells from the text of the cases alone whether one bug would also fail another's cases.
import { callsOf } from "../engine/call-names.ts";
import type { Step } from "../model/assignment.ts";
import { exceptionDue, expects } from "../model/expectations.ts";
import { type FailedCase, isSameRule, type Run } from "./failed-cases.ts";
import { type Evidence, type Suspect, telling } from "./suspects.ts";

/** A call sets off a bug if about this share of the cases that make it fail. */
const GUILTY = 0.7;
const ALIKE = "two strings that start alike";

/** A run's calls, each as `Ship.rotate` and as `Ship.rotate(1)`. */
function callsIn(steps: readonly Step[]): Set<string> {
  const exact = ({ calls, statement }: Step): string[] =>
    calls ? [calls + statement.source.slice(statement.source.indexOf("("))] : [];
  return new Set(steps.flatMap((step) => [...callsOf(step), ...exact(step)]));
}

/** The strings in a run's steps, and whether two objects were given ones that are easily taken for each other. */
function stringsIn({ steps }: Run): Set<string> {
  const strings = steps.flatMap(({ statement }) => statement.source.match(/"[^"]+"|'[^']+'/g) ?? []);
  const areAlike = new Set(strings.map((text) => text[1])).size < strings.length;
  return new Set(areAlike ? [...strings, ALIKE] : strings);
}

const isAnswerOf = (step: Step, observer: string | undefined): boolean =>
  step.calls === observer && expects(step, "value", "output") && exceptionDue(step) === undefined;

/** Compares failing cases with passing ones. It looks at public cases only. */
export class Triggers {
  readonly #runs: Run[];
  readonly #wrong: Set<Run["verdict"]>;
  readonly #calls = new Map<Run["verdict"], Set<string>>();

  constructor({ runs, bundles }: Evidence) {
    const wrong = bundles.filter(({ symptoms }) =>
      symptoms.some(({ kind }) => kind === "answer" || kind === "symbols"),
    );
    this.#wrong = new Set(wrong.flatMap(({ cases }) => cases.map(({ verdict }) => verdict)));
    // A case that crashed, or whose spacing is wrong, says nothing either way.
    this.#runs = runs.filter(
      ({ testCase, verdict }) =>
        !testCase.hidden && (verdict.status === "passed" || this.#wrong.has(verdict)),
    );
  }

  #callsOf({ verdict, steps }: Run): Set<string> {
    const calls = this.#calls.get(verdict) ?? callsIn(steps);
    this.#calls.set(verdict, calls);
    return calls;
  }

  /** Of the cases that make a call and are checked as this one is, the share that fail. Few cases prove little. */
  #guilt(call: string, { observer, failure }: FailedCase): number {
    const checksAlike = ({ steps }: Run): boolean =>
      steps.some((step) =>
        failure.kind === "value" || failure.kind === "output"
          ? isAnswerOf(step, observer)
          : expects(step, "value", "output"),
      );
    const alike = this.#runs.filter((run) => this.#callsOf(run).has(call) && checksAlike(run));
    return alike.filter(({ verdict }) => this.#wrong.has(verdict)).length / (alike.length + 0.5);
  }

  /** How surely the calls that set off one suspect's bug are behind the failures of another, or 0. */
  explains(cause: Suspect, effect: Suspect): number {
    const { owner } = cause;
    if (owner === undefined) return 0;
    const own = telling(cause).flatMap((run) => [...this.#callsOf(run)]);
    const suspected = [...new Set(own)].filter((call) => call === owner || call.startsWith(`${owner}(`));
    const guilts = telling(effect).map((failed) => {
      const shared = suspected.filter((call) => this.#callsOf(failed).has(call));
      return Math.max(0, ...shared.map((call) => this.#guilt(call, failed)));
    });
    const guilty = guilts.filter((guilt) => guilt >= GUILTY);
    return guilty.length >= 0.66 * guilts.length ? Math.min(...guilty) : 0;
  }

  /** Whether two rules of one function each fail in part, and for the same arguments. */
  splitAlike(cause: Suspect, effect: Suspect): boolean {
    const { owner } = cause;
    if (owner !== effect.owner) return false;
    const [passing = [], others = []] = [cause, effect].map(({ example }) =>
      this.#runs.filter((run) => isSameRule(run, example) && run.verdict.status === "passed"),
    );
    const harmless = new Set([...passing, ...others].flatMap((run) => [...this.#callsOf(run)]));
    const harmful = telling(cause)
      .flatMap((run) => [...this.#callsOf(run)])
      .filter((call) => call.startsWith(`${owner}(`) && !harmless.has(call));
    return (
      passing.length > 0 &&
      others.length > 0 &&
      telling(effect).every((run) => harmful.some((call) => this.#callsOf(run).has(call)))
    );
  }

  /** Whether all the cases of two suspects hold a string that the passing cases of their functions mostly lack. */
  shareOddString(one: Suspect, other: Suspect): boolean {
    const [first, ...rest] = [...telling(one), ...telling(other)].map(stringsIn);
    const shared = [...(first ?? [])].filter((text) => rest.every((strings) => strings.has(text)));
    if (shared.length === 0) return false;
    const sections = [one.example.section, other.example.section];
    const passing = this.#runs
      .filter((run) => run.verdict.status === "passed" && sections.includes(run.section))
      .map(stringsIn);
    return (
      passing.length > 0 &&
      shared.some(
        (text) =>
          passing.filter((strings) => strings.has(text)).length < (text === ALIKE ? passing.length / 5 : 1),
      )
    );
  }
}
