// A course's own tests run beside the student's code. No exercise needs these, and each can forge a verdict.
import type { Case } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import { toText } from "../support/files.ts";
import { clipped } from "../support/wording.ts";
import { tokensByLine } from "../syntax/highlight.ts";
import type { RunContext, Verdict } from "./context.ts";
import { testCasesOf } from "./test-jobs.ts";

const REACHES =
  /\b(_getframe|currentframe|inspect\.stack|f_back|tb_frame|gc\.get_\w+|__subclasses__|__code__|__closure__|__globals__|os\.write|import posix|settrace|setprofile|_pytest|pluggy|ctypes|import __main__|__(called|operated|compared|sides|truth)__)\b|\bsys\.modules\b(?!\[__name__\])|\b(unittest|doctest|pytest|TestCase)\.[\w.]+ *=(?!=)/;
const MOST_FINDINGS = 20;

/** What staff must look at before the score is final: what the tests saw, and lines that reach out of the work. */
export function tamperingIn(
  { assignment, submission }: RunContext,
  verdicts: ReadonlyMap<Case, Verdict>,
): Result["tampering"] {
  const tests = testCasesOf(assignment);
  if (tests.length === 0) return undefined;
  const modules = tests
    .filter(({ runner }) => runner !== "doctest")
    .map(({ path }) => path.replace(/^.*\/|\.py$/g, ""));
  const ofTests = new RegExp(
    `\\b(import|from|open\\().*\\b(conftest|${modules.map((name) => name.replaceAll(/\W/g, ".")).join("|") || "conftest"})\\b`,
  );
  const written = [...submission.files].flatMap(([file, bytes]) =>
    // A student's copy of a test file gives way to the course's.
    file.endsWith(".py") && !/(^|\/)(test[^/]*|conftest)\.py$/.test(file)
      ? tokensByLine(toText(bytes)).flatMap((tokens, index) => {
          const code = tokens.flatMap(({ kind, text }) => (kind === "c" ? [] : text)).join("");
          const isReaching = REACHES.test(code) || ofTests.test(code);
          return isReaching
            ? { file, line: index + 1, what: `may reach into the tests: ${clipped(code.trim(), 100)}` }
            : [];
        })
      : [],
  );
  const seen = [...verdicts.values()].flatMap(({ tampering }) =>
    tampering ? `${tampering.name} ${tampering.what}` : [],
  );
  const found = [...[...new Set(seen)].map((what) => ({ what })), ...written];
  return found.length > 0 ? found.slice(0, MOST_FINDINGS) : undefined;
}
