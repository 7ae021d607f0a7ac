import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { squaresAt } from "../../rules/board.ts";
import { Referee } from "../duel/referee.ts";
import { stageFor } from "../testing/stages.ts";
import { serveGame } from "./serve-game.ts";

const referee = new Referee(await stageFor("computer-opponent", "reference"));
const server = await serveGame(referee, "<b>bots</b>");
const { host, hostname, origin, port } = new URL(server.url);
afterAll(() => server.close());

const fleet = [5, 4, 3, 3, 2].map((size, y) => squaresAt({ x: 0, y, size, isVertical: false }));
const position = (changes) =>
  JSON.stringify({ bot: "harder", fleet, shots: fleet[0].slice(0, 2), ...changes });

async function send(path, headers = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  const [response] = await once(request({ hostname, port, path, method, headers }).end(body), "response");
  return { status: response.statusCode, body: await text(response) };
}

test("it listens on loopback, and a folder's name stays text in the page", async () => {
  expect(hostname).toBe("127.0.0.1");
  expect((await send("/")).body).toContain("You against &lt;b&gt;bots&lt;/b&gt;");
});

test("the game's own page gets a move, under either name for loopback", async () => {
  for (const name of [host, `localhost:${port}`]) {
    const answer = await send("/shoot", { host: name, origin: `http://${name}` }, position());
    expect(answer).toEqual({ status: 200, body: '{"move":[2,0]}' });
  }
});

test("a request under another name, or from another page, is refused", async () => {
  const other = `localhost.example:${port}`;
  expect((await send("/", { host: other })).status).toBe(403);
  for (const headers of [{ host: other, origin: `http://${other}` }, { origin: "http://site.example" }, {}]) {
    expect((await send("/shoot", headers, position())).status).toBe(403);
  }
});

test.each([
  ["/shipshape.mjs", 404],
  ["/../package.json", 404],
  ["/%2e%2e/package.json", 400],
  ["/shoot", 404],
])("%s is not served", async (path, status) => {
  expect((await send(path)).status).toBe(status);
});

test.each([
  ["no JSON", "{", 400],
  ["null", "null", 400],
  ["another function", position({ bot: "get_hits" }), 400],
  ["too few ships", position({ fleet: fleet.slice(1) }), 400],
  ["a shot off the board", position({ shots: [[8, 0]] }), 400],
  ["a finished game", position({ shots: fleet.flat() }), 400],
  ["too much", position({ padding: " ".repeat(5000) }), 413],
])("a body with %s is refused", async (_, body, status) => {
  expect((await send("/shoot", { origin }, body)).status).toBe(status);
});

test("a port that is in use is named", async () => {
  await expect(serveGame(referee, "", Number(port))).rejects.toThrow(`Port ${port} is in use.`);
});
