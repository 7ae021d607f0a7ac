// A try on the newer Python is slow, so it is kept for errors that a feature of 3.11 to 3.14 gives on an older one.
import { toText } from "../../support/files.ts";
import type { Raised, Workspace } from "../protocol.ts";

/** Names that are built in, or come with `from x import *`. */
const NEW_NAMES =
  "(Base)?ExceptionGroup|batched|binomialvariate|cbrt|exp2|fma|heap\\w+_max|kde|sumprod|Never|override|Self|StrEnum|UTC";
const LIBRARY_CLASSES = "\\w*Path|date|datetime|time|timedelta|Decimal|Fraction|Random";

const NEW_MODULES = /^No module named '(annotationlib|compression|concurrent|string|tomllib)\b/;
const LACKING = [
  NEW_MODULES,
  /^module '[\w.]+' has no attribute|^cannot import name/,
  /has no attribute '(add_note|from_number|is_integer)'/,
  new RegExp(`'(datetime\\.|decimal\\.)?(${LIBRARY_CLASSES})' (object )?has no attribute`),
  new RegExp(`^name '(${NEW_NAMES})' is not defined`),
  // Arguments that are new, or have become optional.
  /^\w+(\.\w+)?\(\) takes no keyword arguments|^(to|from)_bytes\(\) missing/,
  new RegExp(`^(${LIBRARY_CLASSES})\\.\\w+\\(\\) (got an unexpected keyword|missing)`),
  // Values that are now accepted, as in `1 in Colour`.
  /for 'in': '\w+' and 'Enum(Meta|Type)'|^unhashable type: 'slice'|passed to Fraction\.__format__/,
  /^Invalid (isoformat string|format specifier$)/,
];
/** Python 3.14 leaves a function's annotations alone until they are asked for. */
const SIGNATURE = /^\s*(async\s+)?def\s|\)\s*->/;

/** Whether a module that was not found may be in a newer standard library. */
export const isNewModule = ({ message }: Raised): boolean => NEW_MODULES.test(message);

/** Whether an error of running code may come from a feature that this Python lacks. */
export function mayLackFeature({ type, message, frames }: Raised, { files }: Workspace): boolean {
  if (LACKING.some((pattern) => pattern.test(message))) return true;
  const last = frames.at(-1);
  if (!last || !/^(Name|Type|UnboundLocal)Error$/.test(type)) return false;
  // A script, and a file that a function imports, are loaded in a step.
  if (last.function === "<module>") return true;
  return SIGNATURE.test(
    toText(files.get(last.file) ?? new Uint8Array()).split(/\r\n?|\n/)[last.line - 1] ?? "",
  );
}
