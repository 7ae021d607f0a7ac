import { flagGroups } from "../batch/pages/class-lists.ts";
import { staffHref } from "../batch/pages/links.ts";
import { type Flag, headingOf } from "../batch/records/flags.ts";
import { openFlags, type Row } from "../batch/records/row.ts";
import type { ShownClass } from "./shown-class.ts";

/** One thing to decide: the open flags under one heading of a student, or of a whole team. */
export interface Item {
  heading: string;
  row: Row;
  flags: Flag[];
  /** `row`, and any teammates for whom it is decided too. */
  members: readonly Row[];
}

/** Flags that are about a person or their own rows, and not about the work. */
const PERSONAL: readonly Flag["kind"][] = ["identity", "gone", "changed", "conflict"];

/** Flags that all ask what untested work deserves. One answer settles them all, or it could be paid for twice. */
export const isUntested = ({ kind }: Flag): boolean => ["slip", "load", "blocked"].includes(kind);

/** Those for whom one answer settles a student's flag. */
export function sharersOf(shown: ShownClass, row: Row, flag: Flag): readonly Row[] {
  const team = shown.teamOf(row);
  const hasIt = (one: Row): boolean => openFlags(one).map(headingOf).includes(headingOf(flag));
  return !PERSONAL.includes(flag.kind) && team.every(hasIt) ? team : [row];
}

/** All that is left to decide, in the order of the inbox. */
export function inboxOf(shown: ShownClass): Item[] {
  return flagGroups(shown.rows).flatMap(({ key: heading, members: flagged }) =>
    [...flagged].flatMap(([row, flags]) => {
      const [flag] = flags;
      if (!flag || (isUntested(flag) && flag !== openFlags(row).find(isUntested))) return [];
      const members = sharersOf(shown, row, flag);
      return members[0] === row ? { heading, row, flags, members } : [];
    }),
  );
}

/** The page on which an item is decided. */
export const itemHref = ({ row, heading }: Item): string =>
  `${staffHref(row)}?flag=${encodeURIComponent(heading)}`;

/** The place in the inbox of a student's flags under a heading. */
export const placeIn = (items: readonly Item[], { student }: Row, heading?: string): number =>
  items.findIndex(
    (item) => item.heading === heading && item.members.some((one) => one.student.id === student.id),
  );

/** Where to go after a decision on an item: nowhere while it is open, or else on down the inbox. */
export function nextItem(
  before: readonly Item[],
  after: readonly Item[],
  row: Row,
  heading: string,
): Item | undefined {
  const keyOf = (item: Item): string => `${item.heading}\n${item.row.student.id}`;
  const open = new Map(after.map((item) => [keyOf(item), item]));
  const later = before.slice(placeIn(before, row, heading) + 1).find((item) => open.has(keyOf(item)));
  return after[placeIn(after, row, heading)] ?? (later ? open.get(keyOf(later)) : after[0]);
}
