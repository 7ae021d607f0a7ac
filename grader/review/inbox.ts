import { flagGroups } from "../batch/pages/flag-list.ts";
import { staffHref } from "../batch/pages/links.ts";
import type { Row } from "../batch/records/row.ts";

/** One thing to decide: a student's open flags under one heading. */
export interface Item {
  row: Row;
  heading: string;
}

/** All that is left to decide, in the order of the inbox. */
export const inboxOf = (rows: readonly Row[]): Item[] =>
  flagGroups(rows).flatMap(({ heading, members }) => [...members.keys()].map((row) => ({ row, heading })));

/** The page on which an item is decided. */
export const itemHref = ({ row, heading }: Item): string =>
  `${staffHref(row)}?flag=${encodeURIComponent(heading)}`;

/** Where to go after a decision on an item: nowhere while it is open, or else on down the inbox. */
export function nextItem(
  before: readonly Item[],
  after: readonly Item[],
  id: string,
  heading: string,
): Item | undefined {
  const keyOf = (item: Item): string => `${item.heading}\n${item.row.student.id}`;
  const open = new Map(after.map((item) => [keyOf(item), item]));
  const place = before.findIndex((item) => keyOf(item) === `${heading}\n${id}`);
  const later = before.slice(place + 1).find((item) => open.has(keyOf(item)));
  return open.get(`${heading}\n${id}`) ?? (later ? open.get(keyOf(later)) : after[0]);
}
