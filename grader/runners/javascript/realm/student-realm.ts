import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { assertModule } from "./assert-module.ts";
import { cloneInto } from "./clone.ts";
import { FileUrl } from "./file-url.ts";
import type { Recorder } from "./recorder.ts";
import { studentConsole, studentProcess } from "./streams.ts";

/** The realm that student code runs in. Its makers were taken before that code could change them. */
export interface Realm {
  global: typeof globalThis;
  recorder: Recorder;
  assert(): object;
  array(items: unknown[]): unknown[];
  set(items: unknown[]): object;
  map(entries: [unknown, unknown][]): object;
  /** A plain object if every key is a string, else a Map. */
  dict(entries: [unknown, unknown][]): object;
  onRejection(promise: unknown, handle: (error: unknown) => void): void;
}

function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(seed);
  // The first numbers from neighbouring seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Gives an empty realm the globals that students use, with seeded random numbers and recorded output. */
export function studentRealm(global: typeof globalThis, seed: number, recorder: Recorder): Realm {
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
  Reflect.deleteProperty(global, "WebAssembly");
  Object.assign(global, {
    global,
    console: studentConsole(recorder),
    process: studentProcess(recorder),
    prompt: () => recorder.stop("input", "prompt()"),
    structuredClone: (value: unknown) => cloneInto(realm, value),
    URL: FileUrl,
    performance: { now: Date.now },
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
