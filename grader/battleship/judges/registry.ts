import type { Judge } from "../../model/judge.ts";
import { shotPosition } from "./bots/position.ts";
import { shotStates } from "./bots/states.ts";
import { wholeGames } from "./bots/whole-games.ts";
import { shotTree } from "./bots/written-tree.ts";
import { fleet } from "./placement/fleet.ts";
import { shipLocation } from "./placement/location.ts";

/** Every judge, by the name that a case uses. */
export const judges: Readonly<Record<string, Judge>> = {
  "ship-location": shipLocation,
  fleet,
  "shot-position": shotPosition,
  "shot-states": shotStates,
  "shot-tree": shotTree,
  "whole-games": wholeGames,
};
