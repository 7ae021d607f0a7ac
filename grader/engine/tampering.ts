// Tests run beside the student's code. No exercise needs what these lines do, and each can forge a verdict.
import type { Case } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import { toText } from "../support/files.ts";
import { clipped } from "../support/wording.ts";
import { tokensByLine } from "../syntax/highlight.ts";
import type { Setting, Verdict } from "./context.ts";
import { testCasesOf } from "./test-jobs.ts";

const REACHES =
  /\b(_getframe|currentframe|inspect\.stack|f_back|tb_frame|gc\.get_\w+|__subclasses__|__code__|__closure__|__globals__|os\.write|import posix|settrace|setprofile|_pytest|pluggy|ctypes|import __main__|__(called|operated|compared|sides|truth)__)\b|\bsys\.modules\b(?!\[__name__\])|\b(unittest|doctest|pytest|TestCase)\.[\w.]+ *=(?!=)/;
const MOST_FINDINGS = 20;
/** A student's tests that look at the code itself could tell the versions apart without testing. */
const READS_CODE =
  /\b(getsource\w*|__code__|__loader__|linecache|import (dis|ast|marshal))\b|\b(open|Path)\(.*(\.py\b|\.__file__)/;

/** What staff must look at before the score is final: what the tests saw, and lines that reach out of the work. */
export function tamperingIn(
  { assignment, submission }: Setting,
  verdicts: ReadonlyMap<Case, Verdict>,
): Result["tampering"] {
  const all = testCasesOf(assignment);
  const [courses, students] = [all.filter((it) => !it.isStudents), all.filter((it) => it.isStudents)];
  const modules = courses.flatMap(({ runner, path }) =>
    runner === "doctest" ? [] : path.replaceAll(/^.*\/|\.py$/g, "").replaceAll(/\W/g, "."),
  );
  const ofTests = new RegExp(`\\b(import|from|open\\().*\\b(${["conftest", ...modules].join("|")})\\b`);
  const written = [...submission.files].flatMap(([file, bytes]) => {
    // A student's copy of a test file gives way to the course's.
    const isTested = courses.length > 0 && !/(^|\/)(test[^/]*|conftest)\.py$/.test(file);
    const isTest = students.some(({ path }) => path === file || !assignment.files.includes(file));
    if (!file.endsWith(".py") || !(isTested || isTest)) return [];
    return tokensByLine(toText(bytes)).flatMap((tokens, index) => {
      const code = tokens.flatMap(({ kind, text }) => (kind === "c" ? [] : text)).join("");
      const place = { file, line: index + 1 };
      if (isTested && (REACHES.test(code) || ofTests.test(code)))
        return { ...place, what: `may reach into the tests: ${clipped(code.trim(), 100)}` };
      return isTest && READS_CODE.test(code)
        ? { ...place, what: "may read the code in place of testing it" }
        : [];
    });
  });
  const seen = [...verdicts.values()].flatMap(({ tampering }) =>
    tampering ? `${tampering.name} ${tampering.what}` : [],
  );
  const found = [...[...new Set(seen)].map((what) => ({ what })), ...written];
  return found.length > 0 ? found.slice(0, MOST_FINDINGS) : undefined;
}
