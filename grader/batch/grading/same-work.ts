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

  /** The flag, if any, that names the first few others with this student's work, outside their own team. */
  flagsFor(author: Author): Flag[] {
    const found: Author["student"][] = [];
    for (const other of this.#byShape.get(author.shape ?? "") ?? []) {
      if (other.student.id === author.student.id || areOneTeam(author, other)) continue;
      if (found.push(other.student) > MOST_NAMED) break;
    }
    const named = found.slice(0, MOST_NAMED);
    if (named.length === 0) return [];
    const who = named.map(({ id, name }) => (id === name ? id : `${id} (${name})`)).join(", ");
    const message = `The code is the same as that of ${who}${found.length > MOST_NAMED ? " and others" : ""}, but for comments, layout and names.`;
    return [{ kind: "same-work", message, others: named.map(({ id }) => id) }];
  }
}
