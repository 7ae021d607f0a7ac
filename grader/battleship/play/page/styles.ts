import battle from "./styles/battle.css?raw";
import ending from "./styles/ending.css?raw";
import placing from "./styles/placing.css?raw";
import sea from "./styles/sea.css?raw";
import ships from "./styles/ships.css?raw";
import shots from "./styles/shots.css?raw";

/** What a page needs to hold the game. */
export const GAME_STYLE: string = [sea, ships, shots, placing, battle, ending].join("\n");
