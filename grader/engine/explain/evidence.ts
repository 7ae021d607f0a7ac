import type { TraceLine } from "../../model/failure.ts";
import { showValue } from "../../model/show-value.ts";
import type { Submission } from "../../model/submission.ts";
import type { Value } from "../../model/value.ts";
import type { Frame } from "../../runners/protocol.ts";
import { toText } from "../../support/files.ts";
import { clipped } from "../../support/wording.ts";

const FRAMES_KEPT = 6;

/** The student's frames with the text of each line. Recursion is shown once. */
export function traceOf(
  frames: readonly Frame[] | undefined,
  submission: Submission,
): TraceLine[] | undefined {
  const own = (frames ?? []).filter(({ file }) => submission.files.has(file));
  const distinct = [...new Map(own.map((frame) => [`${frame.file}:${frame.line}`, frame])).values()];
  const last = own.at(-1);
  if (!last) return undefined;
  const earlier = distinct.filter((frame) => frame !== last).slice(0, FRAMES_KEPT - 1);
  return [...earlier, last].map((frame) => ({ ...frame, source: sourceLine(frame, submission) }));
}

// One bug can fail every case, so each file is split into lines only once.
const linesByFile = new WeakMap<Uint8Array, string[]>();

function sourceLine({ file, line }: Frame, submission: Submission): string {
  const bytes = submission.files.get(file) ?? new Uint8Array();
  const lines = linesByFile.get(bytes) ?? toText(bytes).split(/\r\n?|\n/);
  linesByFile.set(bytes, lines);
  return clipped(lines[line - 1]?.trim() ?? "", 200);
}

/** A value as Python source, cut to a length that a report can hold. */
export function shown(value: Value): string {
  return clipped(showValue(value), 600);
}

/** A noun with "a" or "an". */
export function withArticle(noun: string): string {
  return noun === "None" ? noun : `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** An exception as Python's last line shows it. */
export function errorLine({ type, message }: { type: string; message: string }): string {
  return clipped(message === "" ? type : `${type}: ${message}`, 300);
}
