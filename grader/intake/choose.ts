import { UsageError } from "../support/errors.ts";
import { toText } from "../support/files.ts";
import type { Candidate } from "./candidates.ts";

/** Several files that differ could each be the submission. */
export class AmbiguousSubmissionError extends UsageError {
  override name = "AmbiguousSubmissionError";
  /** The assignment's name for the file. */
  readonly wanted: string;
  readonly paths: readonly string[];

  constructor(wanted: string, paths: readonly string[]) {
    super(
      `${paths.length} different files could be ${wanted}: ${listed(paths)}. ` +
        "Name the file or the folder that you mean, or remove the others.",
    );
    this.wanted = wanted;
    this.paths = paths;
  }
}

/** A few paths in a sentence, and how many more there are. */
export function listed(paths: readonly string[], most = 5): string {
  const shown = paths.slice(0, most).join(", ");
  return paths.length > most ? `${shown} and ${paths.length - most} more` : shown;
}

const depthOf = ({ root }: Candidate): number => root.split("/").length;

function rankOf({ isWellNamed, isWellPlaced, extension }: Candidate): number {
  if (!isWellNamed) return 6;
  return (isWellPlaced ? 0 : 3) + (extension === ".py" ? 0 : extension.endsWith("ts") ? 1 : 2);
}

/** Orders candidates from the likeliest: nearest the top, then best named and placed. */
export const byLikelihood = (a: Candidate, b: Candidate): number =>
  depthOf(a) - depthOf(b) || rankOf(a) - rankOf(b);

const sourceOf = ({ content }: Candidate): string => toText(content).replaceAll("\r\n", "\n").trimEnd();

const isCompiledFrom = (other: Candidate, best: Candidate): boolean =>
  best.extension.endsWith("ts") && other.extension.endsWith("js");

/**
 * The likeliest of the candidates for one file, with the others that differ from it.
 * It beats them only if it is well named, they lie in or below its folder, and `strict` is off.
 */
export function chooseCandidate(
  candidates: readonly Candidate[],
  strict: boolean,
): { best: Candidate; rivals: Candidate[] } | undefined {
  const [best, ...others] = candidates.toSorted(byLikelihood);
  if (!best) return undefined;
  const rivals = others.filter((other) => sourceOf(other) !== sourceOf(best) && !isCompiledFrom(other, best));
  const beats = (rival: Candidate): boolean =>
    !strict && best.isWellNamed && rival.root.startsWith(best.root) && byLikelihood(best, rival) < 0;
  if (rivals.every(beats)) return { best, rivals };
  throw new AmbiguousSubmissionError(
    best.wanted,
    [best, ...rivals].map(({ path }) => path),
  );
}
