import type { Item, Lms } from "../student.ts";
import { blackboard } from "./blackboard.ts";
import { canvas } from "./canvas.ts";
import { d2l } from "./d2l.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";

// Canvas comes last, since the others' names can fit its pattern too.
const KNOWN = [gradescope, moodle, d2l, blackboard, canvas];

/** Whether an item is named as some LMS names what it exports. */
export const isExported = (item: Item): boolean => KNOWN.some(({ recognises }) => recognises(item));

/** The LMS that named at least half of the items. */
export const lmsOf = (items: readonly Item[]): Lms | undefined =>
  KNOWN.find(({ recognises }) => items.filter(recognises).length * 2 >= Math.max(1, items.length));
