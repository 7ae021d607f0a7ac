import type { Flag } from "../records/flags.ts";
import type { Member } from "../records/hand-in.ts";
import { labelOf } from "../records/record.ts";

type Author = Pick<Member, "student" | "handIn">;

const MOST_NAMED = 5;

const shapesOf = ({ handIn }: Author): string[] => [
  ...new Set(handIn.attempts.flatMap(({ shape }) => shape ?? [])),
];
const firstEntry = ({ handIn }: Author): string | undefined => handIn.attempts[0]?.entries[0];

const areOneTeam = (a: Author, b: Author): boolean =>
  (a.student.group !== undefined && a.student.group === b.student.group) || firstEntry(a) === firstEntry(b);

/** Gives, for each shape of a student's code, the flag that names the first few others who handed it in, in any attempt. */
export function sameWorkFinder(authors: readonly Author[]): (author: Author) => Record<string, Flag> {
  const byShape = new Map<string, Author[]>();
  for (const author of authors) {
    for (const shape of shapesOf(author)) if (!byShape.get(shape)?.push(author)) byShape.set(shape, [author]);
  }
  return (author) => {
    const flags: Record<string, Flag> = {};
    for (const shape of shapesOf(author)) {
      const found: Author["student"][] = [];
      for (const other of byShape.get(shape) ?? []) {
        if (other.student.id === author.student.id || areOneTeam(author, other)) continue;
        if (found.push(other.student) > MOST_NAMED) break;
      }
      const named = found.slice(0, MOST_NAMED);
      const who = named.map(labelOf).join(", ");
      const message = `The code is the same as that of ${who}${found.length > MOST_NAMED ? " and others" : ""}, but for comments, layout and names.`;
      if (named.length > 0) flags[shape] = { kind: "same-work", message, others: named.map(({ id }) => id) };
    }
    return flags;
  };
}
