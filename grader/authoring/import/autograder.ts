import { posix } from "node:path";
import { childrenOf, nodesNamed, textOf } from "../../syntax/tree.ts";
import { rootOf } from "./copies.ts";
import type { Course } from "./course.ts";
import type { PythonFile } from "./python-file.ts";

/**
 * What the Gradescope autograder around a file says of all its tests: the visibility of those with none of their own,
 * and whether some test has points, so that one without any earns nothing.
 */
export function autograderOf(
  { path }: PythonFile,
  course: Course,
): { visibility?: string; isWeighted: boolean } {
  const neighbours = [rootOf(path, course), posix.dirname(path)].flatMap((folder) =>
    course.entriesOf(folder),
  );
  const files = course
    .python(neighbours.filter((one) => one.endsWith(".py")))
    .filter(({ text }) => text.includes("gradescope_utils"));
  const isWeighted = files.some(({ root, text }) =>
    nodesNamed(root, new Set(["Decorator", "CallExpression"])).some((node) =>
      /^@?([\w.]+\.)?(weight|partial_credit)\(/.test(textOf(node, text)),
    ),
  );
  return { visibility: files.map(runnerVisibility).find(Boolean), isWeighted };
}

const VISIBILITY_POSITION = 5;

/** One that is worked out as the tests run may hide them, and so counts as hidden. */
function runnerVisibility({ root, text }: PythonFile): string | undefined {
  const call = nodesNamed(root, new Set(["CallExpression"])).find(
    ({ firstChild }) => firstChild && /(^|\.)JSONTestRunner$/.test(textOf(firstChild, text)),
  );
  const words = (call?.lastChild ? childrenOf(call.lastChild) : [])
    .slice(1, -1)
    .map((node) => textOf(node, text));
  const args = words
    .join("\0")
    .split("\0,")
    .map((arg) => arg.replaceAll("\0", ""));
  const given = args.find(
    (arg, index) => arg.startsWith("visibility=") || (index === VISIBILITY_POSITION && !/^\w+=/.test(arg)),
  );
  const written = given?.replace("visibility=", "");
  if (!written || written === "None") return undefined;
  const constant = new RegExp(`^${written.replaceAll(/\W/g, ".")} *= *(\\S+) *$`, "m").exec(text)?.[1];
  return /^["']visible["']$/.test(constant ?? written) ? "visible" : "hidden";
}
