export * from "./computer_placement.ts";
export * from "./easy_computer.ts";
export * from "./harder_computer.ts";
export { type Random, seededRandom } from "./random.ts";
export * from "./shot.ts";
