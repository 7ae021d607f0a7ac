import type { Command } from "commander";
import type { PlayOptions } from "../battleship/play/play.ts";
import {
  assignmentOption,
  isolationOption,
  portOption,
  pythonOption,
  seedOption,
  wholeNumber,
} from "./options.ts";
import { wantsColor } from "./terminal.ts";

const MOST_GAMES = 100_000;

/** Adds `shipshape play`. */
export function addPlayCommand(program: Command): void {
  const seed = seedOption();
  seed.description = "seed for the bots' random choices (default: 1 with --simulate, else a new one)";
  program
    .command("play")
    .description(
      "play Battleship on a submission's code: board-ship in the terminal, computer-opponent in the browser",
    )
    .argument("[path]", "a folder, zip or file (default: this folder, or else the reference)")
    .addOption(assignmentOption())
    .option("--simulate <n>", "play n games with each bot, and show no page", wholeNumber(1, MOST_GAMES))
    .addOption(seed)
    .addOption(portOption().conflicts("simulate"))
    .addOption(pythonOption())
    .addOption(isolationOption())
    .action(async (path: string | undefined, options: Omit<PlayOptions, "color">) => {
      const { play } = await import("../battleship/play/play.ts");
      const isSound = await play(path, { ...options, color: wantsColor(process.stdout) });
      if (!isSound) process.exitCode = 1;
    });
}
