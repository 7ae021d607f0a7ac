// Runs submissions on Pyodide, which lives in an empty realm and so never sees that it is in Node.
import { readFileSync } from "node:fs";
import vm from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import { gunzipSync, gzipSync } from "node:zlib";
import { emptyRealm, runBundle } from "../../host/thread/empty-realm.ts";
import { serve } from "../../host/thread/serve.ts";
import type { Kept, Report } from "../../host/thread/thread.ts";
import { type Environment, openInterpreter } from "./embedded-interpreter.ts";
import type { Pyodide } from "./machine/emscripten.ts";
import type { Machine } from "./machine/machine.ts";

/** Outside this thread a snapshot is gzip, so that only one whole copy is held. */
function post(report: Report): void {
  const keep = typeof report === "object" ? report.keep : undefined;
  if (keep?.snapshot) keep.snapshot = gzipSync(keep.snapshot, { level: 1 });
  parentPort?.postMessage(report);
}

/** Without its snapshot if that is damaged, which gzip's checksum shows. */
function unpacked({ snapshot, digest, ...rest }: Kept): Kept {
  try {
    // Gzip ends with the length. One chunk spares a second copy.
    const chunkSize = Buffer.from(snapshot?.slice(-4) ?? []).readUInt32LE() + 1;
    return { ...rest, digest, snapshot: snapshot && gunzipSync(snapshot, { chunkSize }) };
  } catch {
    return rest;
  }
}

async function loadScript(): ReturnType<Environment["loadScript"]> {
  const realm = emptyRealm();
  const provided = new Promise<typeof Machine>((provide) => {
    runBundle(realm, readFileSync(workerData.realm, "utf8"), {
      provide,
      milliseconds: () => performance.now(),
    });
  });
  const script = new vm.SourceTextModule(readFileSync(workerData.script, "utf8"), { context: realm });
  await script.link(() => Promise.reject(new Error("Pyodide imports nothing.")));
  await script.evaluate();
  return { create: (script.namespace as { default: Pyodide["create"] }).default, Machine: await provided };
}

/** This thread's CPU time: the process's, but never more than has elapsed, since the compiler has threads too. */
function threadClock(): () => number {
  let [total, lastUsed, lastSeen] = [0, 0, 0];
  return () => {
    const { user, system } = process.cpuUsage();
    const [used, seen] = [(user + system) / 1e6, performance.now() / 1000];
    total += Math.min(used - lastUsed, seen - lastSeen);
    [lastUsed, lastSeen] = [used, seen];
    return total;
  };
}

// Begun at once and side by side, while the snapshot is on its way.
const wasm = WebAssembly.compile(readFileSync(workerData.wasm));
const script = loadScript();

const environment: Environment = {
  loadScript: () => script,
  loadBinaries: async () => ({ wasm: await wasm, stdlib: readFileSync(workerData.stdlib) }),
  cpuSeconds: threadClock(),
};

parentPort?.on(
  "message",
  serve(
    (workspace, kept, progress) => openInterpreter(workspace, unpacked(kept), progress, environment),
    post,
  ),
);
