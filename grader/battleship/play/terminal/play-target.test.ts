import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../../support/paths.ts";
import { hasPython } from "../../../testing/machine.ts";
import { sampleFolder } from "../../../testing/samples.ts";
import { shipshape } from "../../../testing/shipshape.ts";
import { offerIn, solutionWith, stageFor, tryOffer } from "../testing/stages.ts";
import { playTarget } from "./play-target.ts";

const ID = "board-ship";
const SOLUTION = `cases/${ID}/solution`;
const EVERY_SQUARE = Array.from({ length: 100 }, (_, index) => `${index % 10} ${Math.floor(index / 10)}`);
const SLIPS = ["0 0", "0 0", "", "3", "a b", "1,2", "1 2 3", "1.5 2", "10 0", "0 -1", "  +9\t09 "];
const SINK_DESTROYER = ["standard", "9 2", "9 3", "9 3"];

/** Plays these lines. A function among them is something that the player does between two lines. */
async function play(path, lines, isTyped = false) {
  const left = [...lines];
  let output = "";
  const write = (text) => {
    output += text;
  };
  const ask = async (prompt) => {
    write(prompt);
    while (typeof left[0] === "function") left.shift()();
    return left.shift()?.trim();
  };
  const isSound = await playTarget(await stageFor(ID, path), { isTyped, color: false, write, ask });
  return { isSound, output };
}

const patched = (code) => solutionWith(ID, "battleship.py", code);

test("a turn shows the board, the ship lines and the result", async () => {
  const { isSound, output } = await play(SOLUTION, SINK_DESTROYER);
  expect(isSound).toBe(true);
  expect(output).toContain("3 | . . . . . . . . . X |\n2 | . C C C . . . . . X |\n");
  expect(output.slice(output.lastIndexOf("SSS "))).toBe(
    "SSS       Submarine\n**        Destroyer\n\nShot at (9, 3): Sunk (Destroyer)\n" +
      "Your move (x y): You have already shot at (9, 3).\nYour move (x y): \nGame stopped.\n",
  );
});

test.runIf(hasPython).each([
  ["standard", ["chess", " Standard ", ...SLIPS, ...EVERY_SQUARE], /You sank every ship in 89 shots\.\n$/],
  ["tetris", ["tetris", ...EVERY_SQUARE], /You sank every ship in 98 shots\.\n$/],
  ["unfinished", ["tetris", ...SLIPS], /Game stopped\.\n$/],
])("the %s game is the provided main.py's, byte for byte", async (_, lines, ending) => {
  const cwd = patched("");
  cpSync(join(packageRoot, "cases", ID, "provided"), cwd, { recursive: true });
  const options = { cwd, input: `${lines.join("\r\n")}\r\n`, stripFinalNewline: false };
  const [ours, provided] = [await shipshape(["play"], options), await execa("python3", ["main.py"], options)];
  expect(ours.stdout).toBe(provided.stdout);
  expect(ours.stdout).toMatch(ending);
  expect(ours.exitCode).toBe(0);
});

test("TypeScript plays the same game", async () => {
  const lines = ["tetris", ...EVERY_SQUARE.slice(0, 30)];
  expect(await play("reference", lines)).toEqual(await play(SOLUTION, lines));
});

test("the board is the student's own, trailing spaces and all, with escapes shown as text", async () => {
  const { isSound, output } = await play(`submissions/${ID}/trailing-space`, SINK_DESTROYER);
  expect([isSound, output.includes("8 9 \n")]).toEqual([true, true]);
  const noisy = await play(patched('Ship.is_sunk = lambda self: print("\\x1b[2J") or all(self.hits)'), [
    "standard",
    "0 0",
  ]);
  expect(noisy.output).toContain("\\x1b[2J");
});

test.each([
  ["sunk-without-space", "Board.attempt_move returned the wrong value"],
  ["sinking-shot-not-used", "Board.has_been_used returned"],
  ["is-sunk-returns-none", "Ship.is_sunk returned"],
  ["returns-instead-of-printing", "Ship.print"],
  ["rotate-wrong-way", "Board.add_ship raised AssertionError"],
])("%s pauses, and offers a case that it fails and the model solution passes", async (sample, reason) => {
  const path = await sampleFolder(`${ID}/${sample}`);
  const { isSound, output } = await play(path, SINK_DESTROYER);
  expect(isSound).toBe(false);
  expect(output).toContain(`Paused: this game found a bug.\n\n${reason}`);
  const { submission, model } = await tryOffer(ID, offerIn(output), path);
  expect(submission.failure.reason).toContain(reason);
  expect(model.status).toBe("passed");
});

test.each([
  ["a wrong board", 'Board.symbol = lambda self, position: "."', "failed"],
  ["a hang", "def spin(self, position):\n    while True: pass\nBoard.attempt_move = spin", "timeout"],
  [
    "a bug that shows only after a print",
    "draw = Board.print\ndef forgetful(self):\n    draw(self)\n    self.shots.clear()\nBoard.print = forgetful",
    "failed",
  ],
])("%s is offered as a case too", async (_, code, status) => {
  const path = patched(code);
  const { output } = await play(path, ["standard", "0 0", "0 0"]);
  const { submission, model } = await tryOffer(ID, offerIn(output), path);
  expect([submission.status, model.status]).toEqual([status, "passed"]);
});

test("code that does not load is explained, with no case", async () => {
  const { isSound, output } = await play(`submissions/${ID}/syntax-error`, ["standard"]);
  expect(isSound).toBe(false);
  expect(output).toContain("has a syntax error");
  expect(output).not.toContain("section:");
});

test("a player can mend the code and go on from the same position", async () => {
  const path = patched("Board.has_been_used = lambda self, position: 1 / (9 - position[0]) < 0");
  const mend = () => cpSync(patched(""), path, { recursive: true });
  const { output } = await play(path, ["standard", "1 2", "9 2", "skip", "case", mend, "retry"], true);
  const [explanation, , offer, after] = output.split("What now? ");
  expect(explanation).toContain("raised ZeroDivisionError");
  expect(explanation).not.toMatch(/skip|section:/);
  expect(offerIn(offer).yaml).toContain("- run: board.has_been_used((9, 2))");
  expect(after).toContain("2 | . * C C . . . . . * |");
});

test("a player can play on past a wrong answer, and sees the student's own", async () => {
  const lines = ["standard", "9 2", "9 3", "skip", "1 2", "2 2", "3 2"];
  const { isSound, output } = await play(await sampleFolder(`${ID}/sunk-without-space`), lines, true);
  expect(isSound).toBe(false);
  expect(output.match(/Paused/g)).toHaveLength(1);
  expect(output).toContain("The bug: Board.attempt_move returned the wrong value.\n\n  retry");
  expect(output).toContain("Shot at (3, 2): Sunk(Cruiser)");
});
