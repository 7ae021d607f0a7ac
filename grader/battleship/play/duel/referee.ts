import type { RunContext } from "../../../engine/context.ts";
import type { Subject } from "../../../model/judge.ts";
import type { Value } from "../../../model/value.ts";
import type { Session } from "../../../runners/protocol.ts";
import { judgedCase } from "../../judged-case.ts";
import { illustrateCalls } from "../../judges/bots/ask-bot.ts";
import { botFunction, checkShot } from "../../judges/bots/check-shot.ts";
import { checkFleet, type FleetRule } from "../../judges/placement/check-fleet.ts";
import { fleet as fleetJudge } from "../../judges/placement/fleet.ts";
import { neededSection } from "../../recognise.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet, Square } from "../../rules/board.ts";
import { historyAfter, historyValue } from "../../rules/history.ts";
import { bugWith } from "../bug.ts";
import type { Stage } from "../stage.ts";
import type { Opponent, Position, Turn } from "./opponent.ts";
import { question, shotBug } from "./question.ts";

/** The student's code as an opponent, with each of its moves held to the handout. */
export class Referee implements Opponent {
  readonly #stage: Stage;
  /** The bot whose module is loaded and has made only sound moves. */
  #playing?: { bot: Bot; context: RunContext };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  placeShips(): Promise<Turn<Fleet>> {
    return this.#inTurn(async () => {
      this.#playing = undefined;
      return askForFleet(await this.#stage.load());
    });
  }

  shoot(position: Position): Promise<Turn<Square>> {
    return this.#inTurn(async () => {
      const kept = this.#playing?.bot === position.bot ? this.#playing.context : undefined;
      this.#playing = undefined;
      const context = kept ?? (await this.#stage.load());
      const turn = await askForShot(kept ? { ...kept, session: continued(kept.session) } : context, position);
      if ("move" in turn) this.#playing = { bot: position.bot, context };
      return turn;
    });
  }

  /** Frees the runner for other work, or to be closed. The work waits for a move under way, and later moves for it. */
  standAside<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      this.#playing = undefined;
      await this.#stage.close();
      return work();
    });
  }

  // A session does one thing at a time, however many tabs are open.
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work, work);
    this.#queue = result;
    return result;
  }
}

/** A session whose jobs go on in the module that is loaded. */
function continued(session: Session): Session {
  return {
    runtime: session.runtime,
    isolation: session.isolation,
    run: (jobs) =>
      session.run(jobs.map((job) => (job.kind === "calls" ? { ...job, fresh: undefined } : job))),
    close: () => session.close(),
  };
}

async function askForFleet(context: RunContext): Promise<Turn<Fleet>> {
  let move: Fleet = [];
  let broken: FleetRule = "types";
  const { failure, strayOutput } = await question(context, "place_ships", async (subject) => {
    // The suite's own judge makes the call, so that a crash gets that judge's advice.
    let answers: Value[] = [];
    const call: Subject["call"] = async (...request) => {
      answers = await subject.call(...request);
      return answers;
    };
    await fleetJudge.run({ ...subject, call }, { check: "types", draws: 1 });
    const checked = checkFleet(answers[0] ?? null, subject.language);
    if (checked.fleet) move = checked.fleet;
    else broken = checked.broken;
    return checked.failure;
  });
  if (!failure) return { move, printed: strayOutput?.text };
  const section = neededSection(context.assignment, "place_ships");
  return { bug: bugWith(failure, section, "lays a legal fleet", judgedCase("fleet", { check: broken })) };
}

async function askForShot(context: RunContext, position: Position): Promise<Turn<Square>> {
  const { bot, fleet, shots } = position;
  const history = historyAfter(fleet, shots);
  let move: Square = [0, 0];
  const { failure, strayOutput } = await question(context, botFunction(bot), async (subject) => {
    illustrateCalls(subject, bot);
    const [answer = null] = await subject.call(botFunction(bot), [[historyValue(history)]]);
    const checked = checkShot(bot, history, answer, subject.language);
    if (checked.square) move = checked.square;
    return checked.failure;
  });
  if (failure) return { bug: shotBug(context.assignment, position, failure) };
  return { move, printed: strayOutput?.text };
}
