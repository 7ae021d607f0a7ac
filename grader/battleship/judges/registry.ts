import schema from "../../../schemas/judges.schema.json" with { type: "json" };
import type { Judge, Judges } from "../../model/judge.ts";
import { shotPosition } from "./bots/position.ts";
import { shotStates } from "./bots/states.ts";
import { shotTree } from "./bots/tree.ts";
import { wholeGames } from "./bots/whole-games.ts";
import { foulIn, type GameJudge } from "./foul.ts";
import { fleet } from "./placement/fleet.ts";
import { shipLocation } from "./placement/location.ts";

const BY_NAME: Record<string, GameJudge<unknown>> = {
  "ship-location": shipLocation,
  fleet,
  "shot-position": shotPosition,
  "shot-states": shotStates,
  "shot-tree": shotTree,
  "whole-games": wholeGames,
};

const definitions: Record<string, object> = schema.definitions;

/** The game's judges, each with its part of the published schema. */
export const judges: Judges = Object.fromEntries(
  Object.entries(BY_NAME).map(([name, { question, ...judge }]) => {
    const run: Judge["run"] = (subject, options) => foulIn(() => question(subject, options));
    return [name, { ...judge, run, schema: { ...definitions[`${name}-options`], definitions } }];
  }),
);
