import type { Identity } from "../../model/identity.ts";

/** An id as a spreadsheet may have left it: without D2L's `#`, leading zeros, `.0`, digit groups or capitals. */
export function looseId(id: string): string {
  const text = id.replace(/^#/, "").toLowerCase();
  if (!/^(?:\d+|\d{1,3}(?:[,. ']\d{3})+)(?:[.,]00?)?$/.test(text)) return text;
  return text
    .replace(/[.,]00?$/, "")
    .replaceAll(/\D/g, "")
    .replace(/^0+(?=.)/, "");
}

const wordsOf = (name: string): string[] =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** What "Deux, Élève", "Eleve Deux" and Canvas's "deuxélève" have in common: the words run together, from each one. */
function nameKeys(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join(""));
}

/** Whether two names could be one person's: they share a word, or one is run together and holds a word of the other. */
export function areAlike(a: string, b: string): boolean {
  const holds = (whole: string, other: string): boolean =>
    wordsOf(other).some((word) =>
      (word.length > 1 ? wordsOf(whole).join("") : wordsOf(whole)).includes(word),
    );
  return holds(a, b) || holds(b, a);
}

/** Every id that a person is known by. */
export const idsOf = ({ id, campusId, canvasId, login, email }: Identity): string[] =>
  [id, campusId, canvasId, login, email].filter((text) => text !== undefined);

/** Finds people by what somebody typed. Each search gives all who fit best, so more than one is ambiguous. */
export class Directory<Person extends Identity> {
  readonly #people = new Map<string, Person[]>();

  constructor(people: Iterable<Person>) {
    for (const person of people) {
      const keys = [
        ...idsOf(person).flatMap((id) => [`exact ${id}`, `loose ${looseId(id)}`]),
        ...(person.email ? [`mailbox ${looseId(person.email.split("@")[0] ?? "")}`] : []),
        ...nameKeys(person.name).map((key) => `name ${key}`),
      ];
      for (const key of new Set(keys))
        if (!this.#people.get(key)?.push(person)) this.#people.set(key, [person]);
    }
  }

  withId(id: string): Person[] {
    return this.#first([`exact ${id}`, `loose ${looseId(id)}`, `mailbox ${looseId(id)}`]);
  }

  withName(name: string): Person[] {
    return this.#first([`name ${wordsOf(name).join("")}`]);
  }

  /** By an id, else by name. A row's id in `grades.csv` may also be another student's campus id, and then fits both. */
  find(text: string): Person[] {
    const found = this.withId(text);
    return found.length > 0 ? found : this.withName(text);
  }

  #first(keys: readonly string[]): Person[] {
    return keys.map((key) => this.#people.get(key)).find(Boolean) ?? [];
  }
}

/**
 * Finds people of an earlier run again, by the ids that they had.
 * Without work, a student stands under the roster's id, and not the LMS's.
 */
export function foundAgain<Person extends Identity>(
  earlier: readonly Identity[],
  students: readonly Person[],
): Map<string, Person> {
  const ids = new Set(earlier.map(({ id }) => id));
  const found = new Map(students.flatMap((one) => (ids.has(one.id) ? [[one.id, one]] : [])));
  const unfound = earlier.filter(({ id }) => !found.has(id));
  const directory = new Directory(unfound.length > 0 ? students : []);
  for (const { id, name } of unfound) {
    const now = [...directory.withId(id), ...directory.withName(name)].find((one) => !ids.has(one.id));
    if (!now) continue;
    found.set(id, now);
    ids.add(now.id);
  }
  return found;
}
