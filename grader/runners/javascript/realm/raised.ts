import type { Frame, Raised } from "../../protocol.ts";
import { ROOT } from "./host.ts";

const MESSAGE_CHARACTERS = 1000;
const NAME_CHARACTERS = 200;
const MOST_FRAMES = 20;
const FRAME = new RegExp(
  `^ +at (?:(?:async |new )?(.*?)(?: \\[as .*\\])? \\()?${ROOT}(.+):(\\d{1,9}):\\d+\\)?$`,
  "gm",
);

/** What the driver knows of its own errors beyond their stacks. */
const particulars = new WeakMap<object, Partial<Raised>>();

/** An error of the driver's, to be reported with these particulars. */
export function driverError(raised: Pick<Raised, "type" | "message"> & Partial<Raised>): Error {
  const error = Object.assign(new Error(raised.message), { name: raised.type });
  particulars.set(error, raised);
  return error;
}

/** The student's own frames in an error's stack, outermost first. */
export function framesOf(error: Error, paths: readonly string[]): Frame[] {
  const frames: Frame[] = [];
  for (const [, name = "", file = "", line] of String(error.stack).matchAll(FRAME)) {
    if (!paths.includes(file) || Number(line) < 1 || frames.length === MOST_FRAMES) continue;
    const plain = name.replace(/^(Object|exports|module\.exports)\./, "").slice(0, NAME_CHARACTERS);
    frames.unshift({
      file,
      line: Number(line),
      ...(plain && { function: plain === "__topLevel" ? "<module>" : plain }),
    });
  }
  return frames;
}

function classNames(error: object): string[] {
  const names: string[] = [];
  for (
    let link = Object.getPrototypeOf(error);
    link && names.length < 20;
    link = Object.getPrototypeOf(link)
  ) {
    names.push(String(link.constructor?.name ?? "").slice(0, NAME_CHARACTERS));
  }
  return names.filter((name) => !["", "Error", "Object"].includes(name));
}

function describe(thrown: unknown, paths: readonly string[]): Raised {
  if (typeof thrown !== "object" || thrown === null)
    return { type: "Error", message: String(thrown), frames: [] };
  const error = thrown as Error;
  const known = particulars.get(error);
  const frames = [...framesOf(error, paths), ...(known?.frames ?? [])];
  const { name, message = "" } = error;
  // A subclass that does not set `name` is still known by its class.
  const own = typeof name === "string" && name !== "Error" ? [name] : [];
  const [type = "Error", ...bases] = new Set([...own, ...classNames(error)]);
  return { type, message: String(message), ...(bases.length > 0 && { bases }), ...known, frames };
}

/** Whatever was thrown, as the protocol describes it. */
export function raisedOf(thrown: unknown, paths: readonly string[]): Raised {
  try {
    const raised = describe(thrown, paths);
    return {
      ...raised,
      type: raised.type.slice(0, NAME_CHARACTERS),
      message: raised.message.slice(0, MESSAGE_CHARACTERS),
    };
  } catch {
    return { type: "Error", message: "It threw something that cannot be read.", frames: [] };
  }
}
