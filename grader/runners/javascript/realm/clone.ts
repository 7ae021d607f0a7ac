import type { Realm } from "./student-realm.ts";
import { isCollection } from "./values.ts";

/** `structuredClone` for arrays, sets, maps and objects. As there, a copy of an instance is a plain object. */
export function cloneInto(realm: Realm, original: unknown, copies = new Map<unknown, unknown>()): unknown {
  if (typeof original !== "object" || original === null) return original;
  if (copies.has(original)) return copies.get(original);
  const clone = (item: unknown): unknown => cloneInto(realm, item, copies);
  const remembered = <Copy>(copy: object): Copy => copies.set(original, copy).get(original) as Copy;
  if (isCollection(Set, original)) {
    const copy = remembered<Set<unknown>>(realm.set([]));
    for (const item of original as Set<unknown>) copy.add(clone(item));
  } else if (isCollection(Map, original)) {
    const copy = remembered<Map<unknown, unknown>>(realm.map([]));
    for (const [key, item] of original as Map<unknown, unknown>) copy.set(clone(key), clone(item));
  } else {
    const copy = remembered<Record<string, unknown>>(
      Array.isArray(original) ? realm.array([]) : realm.dict([]),
    );
    for (const [key, item] of Object.entries(original)) copy[key] = clone(item);
  }
  return copies.get(original);
}
