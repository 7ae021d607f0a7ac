// A submission's process can write anything, so all that it sends has a schema, and a bound on its size.
import * as v from "valibot";

/** A string of at most this length. */
export const text = (most = 500) => v.pipe(v.string(), v.maxLength(most));

/** An array of at most this length. */
export const list = <Item extends v.GenericSchema>(item: Item, most = 200) =>
  v.pipe(v.array(item), v.maxLength(most));

export const WHOLE = v.pipe(v.number(), v.safeInteger());

export const FRAME = v.object({
  file: text(4096),
  line: v.pipe(WHOLE, v.minValue(1)),
  function: v.optional(text()),
});

export const FRAMES = list(FRAME, 50);

export const RAISED = v.object({
  type: text(),
  /** The names of its base classes below Exception, so that a subclass of AssertionError counts as one. */
  bases: v.optional(list(text())),
  message: text(4000),
  /** The student's own frames, outermost first. For a syntax error, the last one is where it stands. */
  frames: FRAMES,
  /** Present if the step itself, not the student's code, used a name or attribute that does not exist. */
  missing: v.optional(v.object({ name: text(), owner: v.optional(text()), available: list(text()) })),
  /** Present if it is an assert of the step itself: its test, and the same with the values that it saw. */
  check: v.optional(v.object({ source: text(4000), values: text(4000) })),
});

/** An exception that left the student's code. */
export type Raised = v.InferOutput<typeof RAISED>;
