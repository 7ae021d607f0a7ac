import { canvas } from "./canvas.ts";
import { d2l } from "./d2l.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";
import type { Item, Layout } from "./student.ts";

const LAYOUTS = [gradescope, moodle, d2l, canvas];

/** Whether an item is named as some LMS names what it exports. */
export const isExported = (item: Item): boolean => LAYOUTS.some(({ recognises }) => recognises(item));

/** The LMS that named at least half of the items. */
export const layoutOf = (items: readonly Item[]): Layout | undefined =>
  LAYOUTS.find(({ recognises }) => items.filter(recognises).length * 2 >= Math.max(1, items.length));
