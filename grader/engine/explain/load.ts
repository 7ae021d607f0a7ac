import type { Failure, TraceLine } from "../../model/failure.ts";
import type { Answer, Raised, Stop } from "../../runners/protocol.ts";
import { toText } from "../../support/files.ts";
import { clipped } from "../../support/wording.ts";
import type { Setting } from "../context.ts";
import { errorLine, traceOf } from "./evidence.ts";
import { missingModuleAdvice } from "./missing-module.ts";
import { oddCharacterAdvice } from "./odd-characters.ts";
import { importLine } from "./reproduce.ts";
import { explainStop } from "./stop.ts";

const GUARD =
  'Put the code that runs your program under  if __name__ == "__main__":  so that importing skips it.';

/** The failure of every case of a file that was not handed in. */
export function explainMissingFile({ submission }: Setting, file: string): Failure {
  return { kind: "load", reason: `${file} is missing.`, advice: submission.missing[file], code: [] };
}

/** Why one of the assignment's files could not be imported, if this answer shows that it could not. */
export const explainLoad = (context: Setting, file: string, { load, stop }: Answer): Failure | undefined =>
  explainImport(context, file, load?.error, stop?.during === "load" ? stop : undefined);

/** The same from the error or the stop that ended an import, if any did. */
export function explainImport(
  context: Setting,
  file: string,
  error?: Raised,
  stop?: Stop,
): Failure | undefined {
  const { assignment, submission } = context;
  const path = submission.modules[file] ?? file;
  const code = submission.language === "python" ? [importLine(file)] : [];
  if (error) return { ...explainError(error, path, context), code };
  if (!stop) return undefined;

  const stopped = explainStop(stop, "it", assignment.limits, submission);
  const reason = `While ${path} was being imported, ${stopped.reason}`;
  const advice =
    submission.language === "python" ? `${runsAtImport(stopped.trace)} ${GUARD}` : stopped.advice;
  return { ...stopped, kind: "load", reason, advice, code };
}

function runsAtImport(trace: readonly TraceLine[] | undefined): string {
  const top = trace?.findLast((frame) => frame.function === "<module>");
  if (!top) return "Code outside any function runs as soon as the file is imported.";
  return `Line ${top.line} of ${top.file}, ${top.source}, runs as soon as the file is imported.`;
}

function explainError(error: Raised, path: string, context: Setting): Failure {
  const { submission } = context;
  const trace = traceOf(error.frames, submission);
  const last = trace?.at(-1);
  const common = { kind: "load" as const, actual: errorLine(error), trace, code: [] };
  if ([error.type, ...(error.bases ?? [])].includes("SyntaxError")) {
    const reason = `${last?.file ?? path} has a syntax error${last ? ` on line ${last.line}` : ""}, so none of it can run.`;
    const source = toText(submission.files.get(error.frames.at(-1)?.file ?? "") ?? new Uint8Array());
    return { ...common, reason, advice: oddCharacterAdvice(error, source) ?? syntaxAdvice(error) };
  }
  const reason = `${path} raised ${clipped(error.type, 80)} while it was being imported.`;
  if (error.type === "ModuleNotFoundError" || error.type === "ImportError") {
    return {
      ...common,
      reason,
      advice: missingModuleAdvice(error) ?? importAdvice(error, last?.file ?? path, context),
    };
  }
  const ranAFunction =
    submission.language === "python" && trace?.some((frame) => frame.function !== "<module>");
  return { ...common, reason, advice: ranAFunction ? `${runsAtImport(trace)} ${GUARD}` : undefined };
}

function importAdvice({ message }: Raised, importer: string, { assignment, submission }: Setting): string {
  if (/circular import/.test(message)) {
    return "Two files import each other, so neither can finish loading. Remove one of the two imports.";
  }
  const module = /^No module named '([\w.]+)'$/.exec(message)?.[1];
  const wanted = module && `${module.replaceAll(".", "/")}.py`;
  if (wanted && Object.hasOwn(submission.missing, wanted))
    return `It needs ${wanted}, which is missing. Hand that in too.`;
  const sibling = importer.replace(/[^/]+$/, `${module}.py`);
  const isBare = module !== undefined && !module.includes(".");
  if (isBare && (submission.files.has(sibling) || Object.hasOwn(assignment.provided, sibling))) {
    return `${sibling} is in the same package, so write .${module}, with a dot, in the import.`;
  }
  return (
    "You can import the standard library, the provided files and the files that you hand in. " +
    "Check the spelling, and remove imports that you do not use."
  );
}

function syntaxAdvice({ type, message }: Raised): string {
  if (/null bytes|codec|Non-UTF-8|unicode error|encoding/i.test(message)) {
    return "Save the file as plain text with the encoding UTF-8.";
  }
  if (type === "TabError") return "Indent with spaces only or with tabs only, not with a mix.";
  if (type === "IndentationError") return "Lines of one block must start in the same column.";
  return "Look at that line and the one before it for a missing colon, bracket or quote.";
}
