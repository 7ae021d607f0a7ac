// Runs submissions on Pyodide in a page's worker. The worker's name is the address of Pyodide's folder.
import { serve } from "../../host/thread/serve.ts";
import type { LoadProgress } from "./browser-runner.ts";
import { type Environment, openInterpreter } from "./embedded-interpreter.ts";
import { Machine } from "./machine/machine.ts";
import { nameOnTheWeb, PYODIDE_BYTES, PYODIDE_NAMES } from "./pyodide-names.ts";

const NETWORK = "fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource Worker caches".split(
  " ",
);

const post = (message: unknown): void => self.postMessage(message);
const progress: LoadProgress = { loaded: 0, total: PYODIDE_BYTES };

async function download(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const address = new URL(name, self.name);
  const response = await fetch(address);
  if (!response.ok || !response.body)
    throw new Error(`${address} could not be fetched (${response.status}).`);
  const reader = response.body.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    progress.loaded = Math.min(progress.total, progress.loaded + part.value.length);
    post({ progress });
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

const environment: Environment = {
  async loadScript() {
    const { default: create } = await import(new URL(nameOnTheWeb(PYODIDE_NAMES.script), self.name).href);
    return { create, Machine };
  },
  async loadBinaries() {
    const [binary, stdlib] = await Promise.all([
      download(PYODIDE_NAMES.wasm),
      download(PYODIDE_NAMES.stdlib),
    ]);
    return { wasm: await WebAssembly.compile(binary), stdlib };
  },
  cpuSeconds: () => performance.now() / 1000,
};

const handle = serve(async (workspace, kept, reports) => {
  const interpreter = await openInterpreter(workspace, kept, reports, environment);
  // Python has no way to call these. They go all the same, before any student code runs.
  for (let owner = self; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of NETWORK) Reflect.deleteProperty(owner, name);
  }
  return interpreter;
}, post);

self.onmessage = ({ data }) => handle(data);
