import { expect, test } from "vitest";
import { hasPython } from "../../../testing/machine.ts";
import { answersTo, RUNNERS, steps } from "../../fixtures/sessions.ts";

const WAITING = "import threading\ndef wait():\n    threading.Event().wait()\ndef one(): return 1";

test.runIf(hasPython).each([
  ["native", { reason: "wall-clock", during: "step" }],
  ["native without fork", { reason: "cpu", during: "step" }],
])("on %s, code that waits for ever is stopped in its own step", async (name, stop) => {
  const jobs = [steps(["one()", "wait()"], { cpuSeconds: 0.1 }), steps(["one()"])];
  const answers = await answersTo(await RUNNERS[name](), WAITING, jobs);
  expect(answers).toMatchObject([{ steps: [{ value: 1 }], stop }, { steps: [{ value: 1 }] }]);
});
