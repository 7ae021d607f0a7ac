import { expect, test } from "vitest";
import { gradeWork } from "../library/grade-work.ts";
import { prepareWork } from "../library/prepare-work.ts";
import { cancellable } from "./cancellable.ts";

test("a check whose run never answers ends when it is cancelled, and closes its session", async () => {
  const controller = new AbortController();
  let isClosed = false;
  const session = {
    runtime: { name: "embedded-python", version: "3.14.0" },
    run: () => new Promise(() => setImmediate(() => controller.abort())),
    close: async () => {
      isClosed = true;
    },
  };
  const runner = cancellable({ open: async () => session }, controller.signal);
  const work = await prepareWork("submissions/board-ship/correct", {});
  await expect(gradeWork(work, runner)).rejects.toThrow(/abort/i);
  expect(isClosed).toBe(true);
});
