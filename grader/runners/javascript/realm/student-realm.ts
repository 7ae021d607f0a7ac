import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { caseStartMilliseconds } from "../../case-time.ts";
import { assertModule } from "./assert-module.ts";
import { FileUrl } from "./paths.ts";
import type { Realm, Recording } from "./realm.ts";
import { studentConsole, studentProcess } from "./streams.ts";
import { isCollection } from "./values.ts";

function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  // The first numbers from neighbouring seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** A `Date` whose present moment follows from the seed, and is a millisecond later each time that it is read. */
function seededDate(RealDate: DateConstructor, seed: number): DateConstructor {
  let moment = caseStartMilliseconds(seed);
  RealDate.now = () => moment++;
  return new Proxy(RealDate, {
    apply: () => String(new RealDate(moment++)),
    construct: (kind, given, derived) =>
      Reflect.construct(kind, given.length > 0 ? given : [moment++], derived),
  });
}

/** Gives an empty realm the globals that students use, with seeded random numbers and recorded output. */
export function studentRealm(global: typeof globalThis, seed: number, recorder: Recording): Realm {
  const { Array: List, Set: Bag, Map: Table, Error: Fault } = global;
  const [from, fromEntries, then] = [List.from, global.Object.fromEntries, global.Promise.prototype.then];
  const bind = global.Function.prototype.bind;
  let assert: object | undefined;
  const realm: Realm = {
    global,
    recorder,
    assert: () => (assert ??= assertModule(Fault)),
    array: (items) => Reflect.apply(from, List, [items]),
    set: (items) => new Bag(items),
    map: (entries) => new Table(entries),
    dict: (entries) =>
      entries.every(([key]) => typeof key === "string") ? fromEntries(entries) : new Table(entries),
    onRejection(promise, handle) {
      if (promise instanceof global.Promise) Reflect.apply(then, promise, [undefined, inRealm(handle)]);
    },
  };
  // A promise's handler waits in the queue of the handler's own realm, and only the student's queue is run.
  const inRealm = (handle: (error: unknown) => void): unknown =>
    Reflect.apply(bind, global.Function.prototype.call, [handle, undefined]);
  // A step's answer is what it did before it returned, so a timer never comes due.
  const never = (): number => 0;
  global.Math.random = seededRandom(seed);
  global.Date = seededDate(global.Date, seed);
  global.Date.prototype.constructor = global.Date;
  Reflect.deleteProperty(global, "WebAssembly");
  Object.assign(global, {
    global,
    console: studentConsole(recorder),
    process: studentProcess(recorder),
    prompt: () => recorder.stop("input", "prompt()"),
    structuredClone: (value: unknown) => cloneInto(realm, value),
    URL: FileUrl,
    performance: { now: global.Date.now },
    ...Object.fromEntries(
      ["Timeout", "Interval", "Immediate"].flatMap((kind) => [
        [`set${kind}`, never],
        [`clear${kind}`, never],
      ]),
    ),
    queueMicrotask: never,
  });
  return realm;
}

/** `structuredClone` for arrays, sets, maps and objects. As there, a copy of an instance is a plain object. */
function cloneInto(realm: Realm, original: unknown, copies = new Map<unknown, unknown>()): unknown {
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
