import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { appPage } from "../../../reports/html/app-page.ts";
import { html } from "../../../reports/html/html.ts";
import { messageOf } from "../../../support/errors.ts";
import { LOOPBACK_HOST, type LoopbackServer, serveOnLoopback } from "../../../support/loopback.ts";
import { builtFile } from "../../../support/paths.ts";
import type { Opponent } from "../duel/opponent.ts";
import { GAME_STYLE } from "../page/styles.ts";
import { readPosition } from "./read-position.ts";

const SCRIPT = "game-page.js";
/** The longest position takes well under 1 KB. */
const BODY_BYTES = 4096;

type Reply = [status: number, type: string, body: string];

const refusal = (status: number, why: string): Reply => [status, "text/plain", why];
const json = (data: unknown): Reply => [200, "application/json", JSON.stringify(data)];

/** Serves the game on loopback. `whose` says in the page whose bots these are; port 0 is any free one. */
export async function serveGame(opponent: Opponent, whose: string, port = 0): Promise<LoopbackServer> {
  const shell = { title: "Battleship", subtitle: `You against ${whose}`, policy: ["script-src 'self'"] };
  const files = new Map<string | undefined, Reply>([
    [
      "/",
      [
        200,
        "text/html",
        appPage({ ...shell, style: GAME_STYLE, script: SCRIPT, body: html`<div id="game"></div>` }),
      ],
    ],
    [`/${SCRIPT}`, [200, "text/javascript", await readFile(builtFile(SCRIPT), "utf8")]],
  ]);

  const answer = async (request: IncomingMessage): Promise<Reply> => {
    const { method, url, headers } = request;
    // Another site's name can be made to point here, and another site's page can post here.
    if (!LOOPBACK_HOST.test(headers.host ?? ""))
      return refusal(403, "Open the game at 127.0.0.1 or localhost.");
    if (method === "GET") return files.get(url?.split("?")[0]) ?? refusal(404, "There is no such page.");
    if (method !== "POST") return refusal(405, "Only GET and POST are served.");
    if (headers.origin !== `http://${headers.host}`)
      return refusal(403, "Only the game's page may ask for moves.");
    if (!(Number(headers["content-length"]) <= BODY_BYTES)) return refusal(413, "The request is too long.");
    if (url === "/place-ships") return json(await opponent.placeShips());
    if (url !== "/shoot") return refusal(404, "There is no such page.");
    const position = readPosition(await text(request));
    return position ? json(await opponent.shoot(position)) : refusal(400, "That is no position of a game.");
  };

  return serveOnLoopback(async (request, response) => {
    const [status, type, body] = await answer(request).catch((error) => refusal(500, messageOf(error)));
    response.writeHead(status, {
      "content-type": `${type}; charset=utf-8`,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
    });
    response.end(body);
  }, port);
}
