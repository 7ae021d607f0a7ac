// Runs one JavaScript submission. The driver has an empty realm of its own, and each fresh job gets another,
// so student code holds no object of Node's, and patching its built-ins does not touch the driver's.
import { readFileSync } from "node:fs";
import vm from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { toText } from "../../support/files.ts";
import { jobBytes } from "../host/read-answers.ts";
import { emptyRealm, runBundle } from "../host/thread/empty-realm.ts";
import { type Interpreter, type Progress, serve } from "../host/thread/serve.ts";
import type { Workspace } from "../protocol.ts";
import { compileModule } from "./compile-module.ts";
import type { Host, Setting } from "./realm/host.ts";

const NOTHING = new vm.Script("");
const post = (message: unknown): void => parentPort?.postMessage(message);

function open({ files, ...rest }: Workspace, progress: Progress): Interpreter {
  const compiled = new Map<string, ReturnType<typeof compileModule>>();
  const read = (path: string): string => toText(files.get(path) ?? new Uint8Array());
  const setting: Setting = { ...rest, paths: [...files.keys()], jobBytes: jobBytes(rest.limits) };
  let realm: vm.Context;
  let runJobs = (_jobs: string): void => {};

  const host: Host = {
    setting: JSON.stringify(setting),
    report: (report) =>
      typeof report === "number" ? progress.restartClock(report) : progress.write(Buffer.from(report)),
    halt: () => post({ isSpent: true }),
    read,
    newRealm() {
      realm = emptyRealm({ microtaskMode: "afterEvaluate", codeGeneration: { strings: false, wasm: false } });
      return realm as typeof globalThis;
    },
    instantiate(path) {
      const script = compiled.get(path) ?? compileModule(path, read(path));
      compiled.set(path, script);
      return script instanceof vm.Script ? script.runInContext(realm) : JSON.stringify(script);
    },
    settlePromises: () => void NOTHING.runInContext(realm),
    serve(run) {
      runJobs = run;
    },
  };
  runBundle(emptyRealm(), readFileSync(workerData.realm, "utf8"), host);
  return {
    runtime: { name: "node", version: process.versions.node },
    run({ jobs }) {
      runJobs(toText(jobs));
      return {};
    },
  };
}

process.on("unhandledRejection", () => {});
parentPort?.on(
  "message",
  serve((workspace, _, progress) => open(workspace, progress), post),
);
