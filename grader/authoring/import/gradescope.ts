// What a Gradescope autograder says of its tests outside their own decorators.
import { childrenOf, nodesNamed, textOf } from "../../syntax/tree.ts";
import type { Course } from "./course.ts";
import { type PythonFile, pythonFile } from "./python-file.ts";

/** The settings of a whole autograder. */
export interface Autograder {
  /** Of the tests that have none of their own. */
  visibility?: string;
  /** Some test has points, and so one without any earns nothing. */
  isWeighted: boolean;
}

/** Looks through the Python files directly in some folders, where `run_tests.py` and the other tests are. */
export async function autograderIn(folders: readonly string[], course: Course): Promise<Autograder> {
  const entries = await Promise.all(folders.map((folder) => course.entriesOf(folder)));
  const paths = entries.flat().flatMap(({ path }) => (path.endsWith(".py") ? path : []));
  const all = await Promise.all(paths.map(async (path) => ({ path, text: `${await course.bytesOf(path)}` })));
  const files = all.filter(({ text }) => text.includes("gradescope_utils")).map(pythonFile);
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
  const parts = call?.lastChild ? childrenOf(call.lastChild).map((node) => textOf(node, text)) : [];
  const named = parts.findIndex((part, index) => part === "visibility" && parts[index + 1] === "=");
  const positional = parts.slice(0, VISIBILITY_POSITION * 2 + 3).includes("=")
    ? undefined
    : parts[VISIBILITY_POSITION * 2 + 1];
  const written = named < 0 ? positional : parts[named + 2];
  if (written === undefined || written === "None" || written === ")") return undefined;
  const constant = new RegExp(`^${written.replaceAll(/\W/g, ".")} *= *(\\S+) *$`, "m").exec(text)?.[1];
  return /^["']visible["']$/.test(constant ?? written) ? "visible" : "hidden";
}
