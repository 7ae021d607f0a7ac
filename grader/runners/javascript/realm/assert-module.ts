import { isCollection } from "./values.ts";

type Same = (left: unknown, right: unknown) => boolean;

// biome-ignore lint/suspicious/noDoubleEquals: this is what `assert.equal` means
const loosely: Same = (left, right) => left == right || Object.is(left, right);

function deeply(same: Same): Same {
  const deep: Same = (left, right) => {
    if (typeof left !== "object" || typeof right !== "object" || !left || !right) return same(left, right);
    if (Array.isArray(left) !== Array.isArray(right)) return false;
    const entries = (item: object): unknown[][] =>
      isCollection(Map, item) || isCollection(Set, item)
        ? [...(item as Set<unknown>).entries()]
        : Object.entries(item);
    const [ours, theirs] = [entries(left), entries(right)];
    const isShared = ([key, value]: unknown[]): boolean =>
      theirs.some((other) => deep(key, other[0]) && deep(value, other[1]));
    return ours.length === theirs.length && ours.every(isShared);
  };
  return deep;
}

/** What `assert.deepStrictEqual` asks of two values. */
export const isDeepStrictEqual = deeply(Object.is);

/** `node:assert` for a realm whose `Error` is `Fault`. Node's own would hand student code objects of the host. */
export function assertModule(Fault: ErrorConstructor): object {
  class AssertionError extends Fault {
    override name = "AssertionError";
    code = "ERR_ASSERTION";
    constructor(options?: { message?: string }) {
      super(options?.message ?? "Assertion failed");
    }
  }
  // Minifying renames the class.
  Object.defineProperty(AssertionError, "name", { value: "AssertionError" });

  function fail(message?: unknown): never {
    if (message instanceof Fault) throw message;
    throw new AssertionError({ message: message === undefined ? undefined : String(message) });
  }
  const holds = (test: Same, wanted: boolean) => (left: unknown, right: unknown, message?: unknown) => {
    if (test(left, right) !== wanted) fail(message);
  };
  const matches: Same = (text, pattern) => typeof text === "string" && (pattern as RegExp).test(text);
  const isThrowing: Same = (action) => {
    try {
      (action as () => void)();
      return false;
    } catch {
      return true;
    }
  };

  function variant(equal: Same): object {
    const ok = (value: unknown, message?: unknown): void => (value ? undefined : fail(message));
    return Object.assign(ok, {
      ...{ AssertionError, ok, fail },
      equal: holds(equal, true),
      notEqual: holds(equal, false),
      strictEqual: holds(Object.is, true),
      notStrictEqual: holds(Object.is, false),
      deepEqual: holds(deeply(equal), true),
      notDeepEqual: holds(deeply(equal), false),
      deepStrictEqual: holds(isDeepStrictEqual, true),
      notDeepStrictEqual: holds(isDeepStrictEqual, false),
      match: holds(matches, true),
      doesNotMatch: holds(matches, false),
      throws: holds(isThrowing, true),
      doesNotThrow: holds(isThrowing, false),
      ifError: (value: unknown) => ok(value === null || value === undefined),
    });
  }

  const strict = variant(Object.is);
  return Object.assign(variant(loosely), { strict: Object.assign(strict, { strict }) });
}
