import { TimeBudget } from "../../../engine/budget.ts";
import type { RunContext } from "../../../engine/context.ts";
import { explainMissingFile } from "../../../engine/explain/load.ts";
import { moduleOf } from "../../../engine/jobs.ts";
import { replay } from "../../../engine/replay.ts";
import { runCase } from "../../../engine/run-case.ts";
import type { Step, StepsCase } from "../../../model/assignment.ts";
import type { Failure } from "../../../model/failure.ts";
import type { StepAnswer } from "../../../runners/protocol.ts";
import { parseStatement } from "../../../syntax/statement.ts";
import { neededSection } from "../../recognise.ts";
import { type Bug, bugWith, GAME_CASE } from "../bug.ts";
import type { Stage } from "../stage.ts";
import { type Call, onlyLooks } from "./target-game.ts";

/** A bug, and the method that can be excused because it answered, though wrongly. */
export interface BoardBug extends Bug {
  excusable?: string;
}

/** The student's Board and Ships in a game: each call runs on their code and is held to the reference's answer. */
export class StudentBoard {
  readonly #stage: Stage;
  readonly #excused = new Set<string>();
  /** The calls that have been made so far. After a bug they are all made again, on freshly loaded code. */
  #made: Call[] = [];
  #live?: { context: RunContext; steps: Step[]; answers: StepAnswer[] };

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** From now on, takes whatever this method answers. */
  excuse(method: string): void {
    this.#excused.add(method);
  }

  /** The answer to each call, or the first bug. After a bug, the same calls may be tried again. */
  async call(calls: readonly Call[]): Promise<StepAnswer[] | BoardBug> {
    const { context, ...earlier } = this.#live ?? {
      context: await this.#stage.load(),
      steps: [],
      answers: [],
    };
    this.#live = undefined;
    const section = neededSection(context.assignment, "Board.attempt_move");
    if (!(section.file in context.submission.modules))
      return { failure: explainMissingFile(context, section.file) };

    const made = [...this.#made, ...calls];
    const due = made
      .slice(earlier.steps.length)
      .map((call) => stepOf(this.#excused.has(call.calls) ? unchecked(call) : call));
    const steps = [...earlier.steps, ...due];
    const trial = new TimeBudget(context.assignment).trial(section, caseOf(steps));
    const fresh =
      earlier.steps.length > 0 ? undefined : { file: moduleOf(context, section.file), seed: context.seed };
    const statements = due.map(({ statement }) => statement);
    const [answer] = await context.session.run([
      { kind: "steps", fresh, statements, cpuSeconds: trial.cpuSeconds },
    ]);
    const answers = [...earlier.answers, ...(answer?.steps ?? [])];

    const { status, failure, step = 0 } = replay(context, trial, { ...answer, steps: answers });
    if (failure) {
      const bug = await explain(context, made.slice(0, step + 1), failure);
      return { ...bug, excusable: status === "failed" ? made[step]?.calls : undefined };
    }
    this.#made = made;
    this.#live = { context, steps, answers };
    return answers.slice(-calls.length);
  }
}

/** The bug in the last of these calls. Its case leaves out the calls that only look, if it fails without them. */
async function explain(context: RunContext, calls: readonly Call[], failure: Failure): Promise<Bug> {
  const [before, last] = [calls.slice(0, -1), calls.at(-1)];
  if (!last || failure.kind === "load") return { failure };
  const { assignment } = context;
  const section =
    assignment.sections.find(({ id }) => id === "full-game") ?? neededSection(assignment, last.calls);
  const needed = before.filter((call) => !onlyLooks(call));
  const short = await runCase(context, section, caseOf([...needed.map(unchecked), last].map(stepOf)));
  const shortFailure = short.step === needed.length ? short.failure : undefined;
  const { source: run, returns, prints } = last;
  const expected =
    prints !== undefined ? { prints } : returns === undefined ? { raises: "nothing" } : { returns };
  return bugWith(shortFailure ?? failure, section, {
    name: `${last.calls} works in mid-game`,
    whitespace: prints === undefined ? undefined : WHITESPACE,
    steps: [...(shortFailure ? needed : before).map(({ source }) => source), { run, ...expected }],
  });
}

/** As in the suite's whole games, spacing stops no game: `check` is where it counts. */
const WHITESPACE = "all";

const caseOf = (steps: Step[]): StepsCase => ({ ...GAME_CASE, kind: "steps", whitespace: WHITESPACE, steps });

/** A call with nothing expected of it but that it does not raise. */
const unchecked = ({ source, calls }: Call): Call => ({ source, calls });

function stepOf({ source, calls, returns, prints }: Call): Step {
  const value = returns === undefined ? undefined : { value: returns, anyOrder: false };
  return { statement: parseStatement(source), calls, returns: value, prints, at: GAME_CASE.at };
}
