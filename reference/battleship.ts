// The file that `board-ship` asks for, so that the reference is graded like any other submission.
export { Board } from "./board.ts";
export { Ship } from "./ship.ts";
