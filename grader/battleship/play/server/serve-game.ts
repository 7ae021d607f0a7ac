import { readFile } from "node:fs/promises";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { appPage } from "../../../reports/html/app-page.ts";
import { html } from "../../../reports/html/html.ts";
import { type LoopbackServer, ownPagesOnly, serveOnLoopback } from "../../../support/loopback.ts";
import { builtFile } from "../../../support/paths.ts";
import { checkFleet, FLEET_RULES } from "../../judges/placement/check-fleet.ts";
import { squareProblems } from "../../rules/fleet-problems.ts";
import { historyAfter, isWon } from "../../rules/history.ts";
import type { Opponent, Position } from "../duel/referee.ts";
import { GAME_STYLE } from "../page/styles.ts";

const SCRIPT = "game-page.js";
/** The longest position takes well under 1 KB. */
const BODY_BYTES = 4096;

/** Serves the game on loopback. `whose` says in the page whose bots these are; port 0 is any free one. */
export async function serveGame(opponent: Opponent, whose: string, port = 0): Promise<LoopbackServer> {
  const shell = { title: "Battleship", subtitle: `You against ${whose}`, policy: ["script-src 'self'"] };
  const page = appPage({ ...shell, style: GAME_STYLE, script: SCRIPT, body: html`<div id="game"></div>` });
  const script = await readFile(builtFile(SCRIPT), "utf8");
  const app = new Hono()
    .use(ownPagesOnly("game"), bodyLimit({ maxSize: BODY_BYTES, onError: (it) => it.text("Too long.", 413) }))
    .get("/", (it) => it.html(page, 200, { "x-frame-options": "DENY" }))
    .get(`/${SCRIPT}`, (it) => it.body(script, 200, { "content-type": "text/javascript; charset=utf-8" }))
    .post("/place-ships", async (it) => it.json(await opponent.placeShips()))
    .post("/shoot", async (it) => {
      const position = await readPosition(it.req.raw).catch(() => undefined);
      return position
        ? it.json(await opponent.shoot(position))
        : it.text("That is no position of a game.", 400);
    })
    .onError((error, it) => it.text(error.message, 500));
  return serveOnLoopback(getRequestListener(app.fetch, { overrideGlobalObjects: false }), port);
}

/** The position in a request, if it is one that a game can reach. A body of another shape may also reject. */
async function readPosition(request: Request): Promise<Position | undefined> {
  const { bot, fleet, shots } = await request.json();
  for (const rule of FLEET_RULES) checkFleet(fleet, "javascript", rule);
  const isSound =
    (bot === "easy" || bot === "harder") &&
    [...fleet.flat(), ...shots].every((square) => square.length === 2 && square.every(Number.isInteger)) &&
    squareProblems(shots, []).length === 0;
  return isSound && !isWon(fleet, historyAfter(fleet, shots)) ? { bot, fleet, shots } : undefined;
}
