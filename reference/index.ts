export { AssertionError } from "./assert.ts";
export { Board, type MoveResult } from "./board.ts";
export { type ShipFactory, standardFleet, tetrisFleet } from "./fleets.ts";
export { type Game, standardGame, tetrisGame } from "./layouts.ts";
export { type Position, Ship } from "./ship.ts";
export * from "./src/index.ts";
