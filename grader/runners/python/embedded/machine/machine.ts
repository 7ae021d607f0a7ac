// Runs the driver on Pyodide. It needs nothing of Node's or the browser's, so it can live in an empty realm.
import type { Limits } from "../../../../model/assignment.ts";
import { isFrames } from "../../../host/check-shapes.ts";
import type { Ending } from "../../../host/read-answers.ts";
import type { Frame } from "../../../protocol.ts";
import { channelCalls } from "./channel.ts";
import { JobClock } from "./clock.ts";
import { type Instance, instantiate, type Pyodide, type SystemCall } from "./emscripten.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { restrictCalls, tidyFileCalls } from "./system-calls.ts";

const MEGABYTE = 1024 * 1024;
/** Python asks for signals every few microseconds, and reading the clock costs about one. */
const POLLS_PER_READING = 128;

/** What a machine needs from its thread. */
export interface MachineHost {
  /** Takes a line of the transcript, or the native CPU seconds allowed from now on. */
  report(report: string | number): void;
  cpuSeconds(): number;
}

/** What a machine is to run. */
export interface Setup {
  pyodide: Pyodide;
  /** A snapshot to start from, or else the Python that installs the driver. */
  origin: Snapshot | { program: Uint8Array };
  workspace: Uint8Array;
  limits: Limits;
}

/** One Python, for one submission. */
export class Machine {
  snapshot!: Snapshot;
  private readonly setup: Setup;
  private readonly host: MachineHost;
  private readonly clock: JobClock;
  private instance!: Instance;
  private grow: SystemCall = () => false;
  private request: Uint8Array = new Uint8Array();
  private said = "";
  private ending: Ending | undefined;
  private hasRunOutOfMemory = false;
  private storedBytes = 0;
  private polls = 0;

  constructor(setup: Setup, host: MachineHost) {
    this.setup = setup;
    this.host = host;
    this.clock = new JobClock(() => host.cpuSeconds());
  }

  async start(): Promise<void> {
    const { pyodide, origin } = this.setup;
    this.instance = await instantiate(pyodide, (calls) => this.restrict(calls), "program" in origin);
    this.snapshot = "program" in origin ? this.install(origin.program) : origin;
    this.reset();
  }

  /** Runs encoded jobs. Says why if Python had to be thrown away, which takes a few milliseconds to mend. */
  run(jobs: Uint8Array, isFresh: boolean): Ending | undefined {
    if (this.ending || (this.hasRunOutOfMemory && isFresh)) this.reset();
    try {
      this.call(this.snapshot.entries.runJobs, jobs);
    } catch (error) {
      this.ending ??= {
        reason: "crash",
        detail: error instanceof RangeError ? "stack overflow" : "a fatal error",
      };
    }
    this.clock.disarm();
    return this.ending;
  }

  private install(program: Uint8Array): Snapshot {
    const { module, exports } = this.instance;
    const address = exports.malloc(program.length + 1);
    module.HEAPU8.set(program, address);
    module.HEAPU8[address + program.length] = 0;
    if (exports.PyRun_SimpleString(address) !== 0) throw new Error("The driver did not load on Pyodide.");
    module.HEAPU32[exports.Py_EMSCRIPTEN_SIGNAL_HANDLING.value >>> 2] = 1;
    return takeSnapshot(this.instance, this.said);
  }

  private reset(): void {
    [this.ending, this.hasRunOutOfMemory, this.storedBytes] = [undefined, false, 0];
    restoreSnapshot(this.instance, this.snapshot, this.grow);
    this.call(this.snapshot.entries.openWorkspace, this.setup.workspace);
  }

  private call(entry: number, request: Uint8Array): void {
    this.request = request;
    if (this.instance.exports.PyObject_CallNoArgs(entry) === 0)
      throw new Error("The driver raised an exception.");
  }

  /** A JavaScript exception passes straight through Python's frames: no `except` or `finally` sees it. */
  private end(reason: Ending["reason"], detail?: string): never {
    if (!this.ending) {
      this.ending = { reason, ...(detail && { detail }) };
      const frames = this.place();
      if (frames.length > 0) this.ending.frames = frames;
    }
    throw new Error(`Python was stopped: ${detail ?? reason}`);
  }

  private place(): Frame[] {
    // The student's code may have hooked what this calls, so it has a deadline too.
    this.clock.arm(0.01);
    try {
      this.instance.exports.PyGILState_Ensure();
      this.call(this.snapshot.entries.tellPlace, this.request);
      const frames: unknown = JSON.parse(this.said);
      return isFrames(frames) ? frames : [];
    } catch {
      return [];
    }
  }

  private poll(): void {
    if (++this.polls % POLLS_PER_READING === 0 && this.clock.isOverrun()) this.end("cpu");
  }

  private obey(command: string, rest: string): void {
    if (command === "arm") {
      this.clock.arm(Number(rest));
      this.storedBytes = 0;
      this.host.report(Number(rest));
    } else if (command === "halt") this.end("exit");
    else this.said = rest;
  }

  private restrict(calls: Record<string, SystemCall>): void {
    const { emscripten_resize_heap: grow = this.grow, emscripten_get_now: now } = calls;
    const mostBytes = this.setup.limits.memoryMegabytes * MEGABYTE;
    const exit: SystemCall = (status) => this.end("exit", `os._exit(${status})`);
    this.grow = grow;
    const own: Record<string, SystemCall> = {
      ...tidyFileCalls(calls),
      ...channelCalls(
        calls,
        () => this.instance.module,
        () => this.request,
        {
          line: (text) => this.host.report(text),
          command: (name, rest) => this.obey(name, rest),
          mayStore: (bytes) => {
            this.storedBytes += bytes;
            return this.storedBytes <= mostBytes / 4;
          },
        },
      ),
      _Py_CheckEmscriptenSignals_Helper: () => {
        this.poll();
        return 0;
      },
      // Waiting for a lock spins on this.
      emscripten_get_now: () => {
        this.poll();
        return now?.();
      },
      emscripten_resize_heap: (bytes) => {
        if (!this.snapshot || bytes >>> 0 <= this.snapshot.memory.length + mostBytes) return grow(bytes);
        this.hasRunOutOfMemory = true;
        return false;
      },
      exit,
      proc_exit: exit,
      _abort_js: () => this.end("crash", "SIGABRT"),
    };
    restrictCalls(calls, own, (name) =>
      this.end("crash", `it called ${name}, which embedded Python does not have`),
    );
  }
}
