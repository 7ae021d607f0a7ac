/** Thrown wherever the handout asks for an `assert`. */
export class AssertionError extends Error {
  override name = "AssertionError";
}

/** Python's `assert`. Node's own would keep the reference out of browsers. */
export function assert(condition: boolean, message: string): asserts condition {
  if (!condition) throw new AssertionError(message);
}
