import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../../grader/library/assignments.ts";
import { packageRoot } from "../../grader/support/paths.ts";
import { temporaryFolder } from "../../grader/testing/folders.ts";
import { hasPytest } from "../../grader/testing/machine.ts";
import { type Student, writeFiles } from "./class-folder.ts";
import { runPytest } from "./contenders.ts";
import { pythonSuites } from "./python-suites.ts";

test.runIf(hasPytest)("the pytest baseline passes correct work, and catches a trailing space", async () => {
  const [suite, folder] = [temporaryFolder(), temporaryFolder()];
  writeFiles(suite, pythonSuites(await loadAssignment("board-ship"), new Map()));
  const students = ["correct", "trailing-space"].map((name) => {
    cpSync(join(packageRoot, "submissions/board-ship", name), join(folder, name), { recursive: true });
    return { folder: join(folder, name) } as Student;
  });
  const passed = await runPytest(
    { assignment: "board-ship", folder, students, python: "python3", jobs: 1 },
    suite,
  );
  expect([...passed]).toEqual([students[0]]);
});
