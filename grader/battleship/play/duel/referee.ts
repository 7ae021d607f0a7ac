import type { NewCase } from "../../../authoring/yaml/case-yaml.ts";
import type { RunContext } from "../../../engine/context.ts";
import { runCase } from "../../../engine/run-case.ts";
import type { JudgedCase } from "../../../model/assignment.ts";
import type { Judge, Subject } from "../../../model/judge.ts";
import type { Session } from "../../../runners/protocol.ts";
import { counted } from "../../../support/wording.ts";
import { judgedCase } from "../../judged-case.ts";
import { illustrateCalls } from "../../judges/bots/ask-bot.ts";
import { botFunction, checkShot } from "../../judges/bots/shot.ts";
import { foulIn } from "../../judges/foul.ts";
import { checkFleet, FLEET_RULES, type FleetRule } from "../../judges/placement/check-fleet.ts";
import { REPEATED_CALLS } from "../../judges/placement/fleet.ts";
import { neededSection } from "../../recognise.ts";
import type { Bot } from "../../rules/allowed-shots.ts";
import type { Fleet, Square } from "../../rules/board.ts";
import { historyAfter, historyValue } from "../../rules/history.ts";
import { type Bug, bugWith, GAME_CASE } from "../bug.ts";
import type { Stage } from "../stage.ts";

/** A bot, the player's fleet, and the shots that the bot has fired at it. */
export interface Position {
  bot: Bot;
  fleet: Fleet;
  shots: readonly Square[];
}

/** A move that the handout allows, with anything that the code printed on the way, or else why there is none. */
export type Turn<Move> = { move: Move; printed?: string } | { bug: Bug };

/** All that the game page needs of the student's code, whether a server or the page itself runs it. */
export type Opponent = Pick<Referee, "placeShips" | "shoot">;

/** The student's code as an opponent, with each of its moves held to the handout. */
export class Referee {
  readonly #stage: Stage;
  /** The bot whose module is loaded and has made only sound moves. */
  #playing?: { bot: Bot; context: RunContext };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** Starts a game on freshly loaded code. */
  placeShips(): Promise<Turn<Fleet>> {
    let check: FleetRule = "types";
    const lay = async (subject: Subject): Promise<Fleet> => {
      subject.illustrate(() => REPEATED_CALLS);
      const [answer = null] = await subject.call("place_ships", [[]]);
      for (check of FLEET_RULES) checkFleet(answer, subject.language, check);
      return checkFleet(answer, subject.language);
    };
    const caseOf = () => ({ name: "lays a legal fleet", ...judgedCase("fleet", { check }) });
    return this.standAside(async () => turnOf(await this.#stage.load(), "place_ships", lay, caseOf));
  }

  /** After a bug, the code is loaded afresh. Otherwise it keeps its state, as in the course's game. */
  shoot(position: Position): Promise<Turn<Square>> {
    const { bot } = position;
    const history = historyAfter(position.fleet, position.shots);
    const aim = async (subject: Subject): Promise<Square> => {
      illustrateCalls(subject, bot);
      const [answer = null] = await subject.call(botFunction(bot), [[historyValue(history)]]);
      return checkShot(bot, history, answer, subject.language);
    };
    return this.#inTurn(async () => {
      const kept = this.#playing?.bot === bot ? this.#playing.context : undefined;
      this.#playing = undefined;
      const context = kept ?? (await this.#stage.load());
      const turn = await turnOf(context, botFunction(bot), aim, () => positionCase(position));
      if ("move" in turn) this.#playing = { bot, context: kept ?? continued(context) };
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

/** A context whose jobs go on in the module that is loaded. */
function continued({ session, ...context }: RunContext): RunContext {
  const run: Session["run"] = (jobs) =>
    session.run(jobs.map((job) => (job.kind === "calls" ? { ...job, fresh: undefined } : job)));
  return { ...context, session: { ...session, run } };
}

/** A position as a case. */
export const positionCase = ({ bot, fleet, shots }: Position): NewCase => ({
  name: `makes an allowed move after ${counted(shots.length, "shot")}`,
  ...judgedCase("shot-position", { bot, fleet, shots }),
});

/** Questions one of the student's functions as a judge does, so that the engine explains what goes wrong. */
export async function turnOf<Move>(
  context: RunContext,
  name: string,
  question: (subject: Subject) => Promise<Move>,
  caseOfBug: () => NewCase,
): Promise<Turn<Move>> {
  let move: Move | undefined;
  const game: Judge = { run: (subject) => foulIn(async () => (move = await question(subject))) };
  const assignment = { ...context.assignment, judges: { game } };
  const section = neededSection(assignment, name);
  const testCase: JudgedCase = { ...GAME_CASE, kind: "judge", judge: "game", options: {} };
  const { failure, strayOutput } = await runCase({ ...context, assignment }, section, testCase);
  if (failure) return { bug: bugWith(failure, section, caseOfBug()) };
  return { move: move as Move, printed: strayOutput?.text };
}
