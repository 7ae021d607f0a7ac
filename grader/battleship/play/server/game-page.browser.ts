// The page that `shipshape play` serves. The command behind it runs the student's code.
import type { Opponent, Turn } from "../duel/referee.ts";
import { mountGame } from "../page/game.ts";

async function ask<Move>(path: string, body: unknown = {}): Promise<Turn<Move>> {
  const request = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, request).catch(() => {
    throw new Error(
      `shipshape play has stopped. To go on with this game, run it again with --port ${location.port}.`,
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const opponent: Opponent = {
  placeShips: () => ask("place-ships"),
  shoot: (position) => ask("shoot", position),
};
mountGame(document.getElementById("game") as HTMLElement, opponent, "Save your mended code, then retry.");
