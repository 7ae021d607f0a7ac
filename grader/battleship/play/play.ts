import { once } from "node:events";
import { DEFAULT_SEED } from "../../engine/context.ts";
import { withRunner } from "../../library/with-runner.ts";
import { UsageError } from "../../support/errors.ts";
import { printable } from "../../support/wording.ts";
import { gameOf } from "../recognise.ts";
import { chooseWork } from "./choose-work.ts";
import { Referee } from "./duel/referee.ts";
import { serveGame } from "./server/serve-game.ts";
import { simulate } from "./simulate/simulate.ts";
import { openStage, type Stage } from "./stage.ts";
import { openDialogue } from "./terminal/dialogue.ts";
import { playTarget } from "./terminal/play-target.ts";

/** The options of `shipshape play`. */
export interface PlayOptions {
  assignment?: string;
  simulate?: number;
  seed?: number;
  port?: number;
  python?: string;
  isolation?: "auto" | "none";
  color: boolean;
}

const write = (text: string): void => void process.stdout.write(text);

/** Plays the assignment's game, or simulates it. Resolves to false if that ended with a bug in the submission. */
export async function play(path: string | undefined, options: PlayOptions): Promise<boolean> {
  const work = await chooseWork(path, options.assignment);
  const { assignment, isReference } = work;
  const game = gameOf(assignment);
  if (!game) throw new UsageError(`${assignment.id} has no game. Only the Battleship assignments do.`);
  const misplaced = (["simulate", "port"] as const).find((name) => options[name] !== undefined);
  if (game === "target" && misplaced) {
    throw new UsageError(`--${misplaced} is for the bots of computer-opponent. ${assignment.id} has none.`);
  }
  const notes = isReference
    ? ["There is no submission in this folder, so the reference plays."]
    : (await work.read()).flags;
  for (const note of notes) process.stderr.write(`${printable(note)}\n`);

  const { simulate: games, color, python, isolation } = options;
  const seed = options.seed ?? (games === undefined ? undefined : DEFAULT_SEED);
  return withRunner({ python, isolation }, async (runner) => {
    const stage = openStage(assignment, runner, work.read, seed);
    try {
      if (game === "target") {
        const dialogue = openDialogue(color);
        return await playTarget(stage, dialogue).finally(dialogue.close);
      }
      const whose = isReference ? "the reference bots" : `the bots in "${work.name}"`;
      if (games === undefined) return await playInBrowser(stage, whose, options.port);
      const student = isReference ? undefined : await stage.load();
      return await simulate({ games, seed: seed ?? DEFAULT_SEED, student, color, write });
    } finally {
      await stage.close();
    }
  });
}

async function playInBrowser(stage: Stage, whose: string, port?: number): Promise<boolean> {
  // A Python that is missing should stop the command, not the first game.
  await stage.load();
  const referee = new Referee(stage);
  const server = await serveGame(referee, whose, port);
  write(`Open ${server.url} to play against ${printable(whose)}.\nPress Ctrl-C to stop.\n`);
  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  await referee.standAside(server.close);
  return true;
}
