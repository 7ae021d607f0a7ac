import type { Flag } from "../records/flags.ts";
import type { Row } from "../records/row.ts";

type Author = Pick<Row, "student" | "attempt" | "shape">;

const MOST_NAMED = 5;

const areOneTeam = (a: Author, b: Author): boolean =>
  (a.student.group !== undefined && a.student.group === b.student.group) ||
  (a.attempt?.entries?.[0] !== undefined && a.attempt.entries[0] === b.attempt?.entries?.[0]);

/** Finds the students whose code has one shape. */
export class SameWork {
  readonly #byShape = new Map<string, Author[]>();

  constructor(authors: Iterable<Author> = []) {
    for (const author of authors) this.add(author);
  }

  add(author: Author): void {
    if (!author.shape) return;
    const alike = this.#byShape.get(author.shape) ?? [];
    alike.push(author);
    this.#byShape.set(author.shape, alike);
  }

  /** A flag for each of the first few others with this student's work, outside their own team. */
  flagsFor(author: Author): Flag[] {
    const flags: Flag[] = [];
    for (const other of this.#byShape.get(author.shape ?? "") ?? []) {
      const { id, name } = other.student;
      if (id === author.student.id || areOneTeam(author, other)) continue;
      const message = `The code is the same as that of ${id === name ? id : `${id} (${name})`}, but for comments, layout and names.`;
      if (flags.push({ kind: "same-work", message, other: id }) === MOST_NAMED) break;
    }
    return flags;
  }
}
