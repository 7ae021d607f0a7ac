import { DEFAULT_LIMITS } from "../../../model/assignment.ts";
import { UsageError } from "../../../support/errors.ts";
import { runnerOver } from "../../host/session.ts";
import type { Platform } from "../../host/thread/thread.ts";
import { threadBackend } from "../../host/thread/thread-backend.ts";
import type { Runner, Workspace } from "../../protocol.ts";
import { encodeJobs } from "../driver/encode-request.ts";
import { EMBEDDED_MARGIN } from "./machine/clock.ts";

/** How many of Pyodide's bytes have arrived. */
export interface LoadProgress {
  loaded: number;
  total: number;
}

/** Where the page keeps Python. Both addresses may be relative to the page. */
export interface BrowserOptions {
  /** A copy of the built `python-worker.js`. */
  workerUrl: string | URL;
  /** The folder that holds `PYODIDE_FILES`, each under its `nameOnTheWeb`. */
  pyodideUrl: string | URL;
  onProgress?: (progress: LoadProgress) => void;
}

/** A runner that can load Python before there is a submission. */
export interface BrowserRunner extends Runner {
  warmUp(): Promise<void>;
}

const NOTHING: Workspace = {
  language: "python",
  files: new Map(),
  provided: [],
  imports: {},
  limits: DEFAULT_LIMITS,
};

function browserPlatform({ workerUrl, pyodideUrl, onProgress }: BrowserOptions): Platform {
  const folder = new URL(String(pyodideUrl).replace(/\/?$/, "/"), document.baseURI).href;
  return {
    start(listener) {
      const worker = new Worker(workerUrl, { type: "module", name: folder });
      worker.onmessage = ({ data }) =>
        data?.progress ? onProgress?.(data.progress) : listener.message(data);
      worker.onerror = ({ message }) =>
        listener.died({ reason: "crash", detail: message ?? `${workerUrl} did not load` });
      return { post: (request) => worker.postMessage(request), terminate: async () => worker.terminate() };
    },
    // A page can measure neither CPU time nor a worker's memory.
    usage: () => ({ cpuSeconds: performance.now() / 1000, megabytes: 0 }),
    margin: EMBEDDED_MARGIN,
    // That takes headers which a static host may not set.
    canShareMemory: false,
  };
}

/** A runner for Python submissions in a web page. Python loads with the first, or with `warmUp`. */
export function openBrowserRunner(options: BrowserOptions): BrowserRunner {
  const backend = threadBackend(browserPlatform(options), {
    level: "runtime",
    mechanisms: ["webassembly", "web-worker"],
  });
  const runner = runnerOver(backend, encodeJobs);
  let warming: Promise<void> | undefined;

  function warmUp(): Promise<void> {
    warming ??= runner.open(NOTHING).then(
      (session) => session.close(),
      (error) => {
        warming = undefined;
        throw error;
      },
    );
    return warming;
  }

  return {
    warmUp,
    async open(workspace) {
      if (workspace.language !== "python") {
        throw new UsageError("This page runs Python only. It cannot check TypeScript or JavaScript.");
      }
      await warming;
      return runner.open(workspace);
    },
    close: () => runner.close(),
  };
}
