// Runs the driver on Pyodide. It needs nothing of Node's or the browser's, so it can live in an empty realm.
import type { Limits } from "../../../../model/assignment.ts";
import type { Batch } from "../../../host/backend.ts";
import { isFrames } from "../../../host/check-shapes.ts";
import type { Ending } from "../../../host/read-answers.ts";
import type { Progress } from "../../../host/thread/serve.ts";
import type { Finish } from "../../../host/thread/thread.ts";
import type { Frame } from "../../../protocol.ts";
import { channelCalls, type Request } from "./channel.ts";
import { JobClock } from "./clock.ts";
import {
  type Emscripten,
  type Instance,
  instantiate,
  layOutPackages,
  type Pyodide,
  type SystemCall,
} from "./emscripten.ts";
import { Residue } from "./residue.ts";
import {
  type Addresses,
  addressesIn,
  copyBeside,
  ENTRIES,
  type Pieces,
  restoreSnapshot,
  takeSnapshot,
} from "./snapshot.ts";
import { builtInCaller, restrictCalls, tidyFileCalls } from "./system-calls.ts";
import { fixTimeOfDay, utcCalls } from "./time-of-day.ts";

const MEGABYTE = 1024 * 1024;
/** A heap that has grown by more than this is given back to the system, with its instance. */
const MOST_KEPT_GROWTH = 32 * MEGABYTE;
/** Python keeps this much of the stack that it is given in hand, for raising RecursionError. */
const STACK_RESERVE = 16 * 1024;

/** What `host.py` may say. */
const WORDS = ["ready", "version", "renew", "keep", "place"];

/** What a machine needs from its thread. */
export interface MachineHost extends Progress {
  cpuSeconds(): number;
}

/** A submission, as a machine takes it. */
export interface EncodedWorkspace {
  bytes: Uint8Array;
  limits: Limits;
}

/** One Python, for one submission at a time. */
export class Machine {
  snapshot!: Uint8Array;
  version = "";
  private readonly host: MachineHost;
  private readonly clock: JobClock;
  private readonly residue = new Residue();
  private workspace: EncodedWorkspace;
  /** Python with this submission's files compiled and its imports made, once a case has needed a renewal. */
  private prepared: Pieces | undefined;
  private addresses!: Addresses;
  private instance!: Instance;
  private grow: SystemCall = () => false;
  private request: Request = { bytes: new Uint8Array(), words: "" };
  private said: Record<string, string> = {};
  private ending: Ending | undefined;
  private hasRunOutOfMemory = false;
  private storedBytes = 0;

  constructor(workspace: EncodedWorkspace, host: MachineHost) {
    this.workspace = workspace;
    this.host = host;
    this.clock = new JobClock(
      () => host.cpuSeconds(),
      () => this.end("cpu"),
    );
  }

  /** Starts from a snapshot, or else from the Python that installs the driver. */
  async start(pyodide: Pyodide, origin: { snapshot: Uint8Array } | { program: Uint8Array }): Promise<void> {
    fixTimeOfDay();
    this.instance = await instantiate(
      pyodide,
      (calls, memory) => this.restrict(calls, memory),
      "program" in origin,
    );
    this.clock.attach(this.instance);
    this.snapshot = "program" in origin ? this.install(origin.program) : origin.snapshot;
    this.addresses = addressesIn(this.snapshot);
    this.residue.settle(this.instance.module);
  }

  /** Lays out an assignment's packages, before any student's code has run. */
  mount(files: readonly [path: string, bytes: Uint8Array][]): void {
    layOutPackages(this.instance.module, files);
    this.residue.settle(this.instance.module);
  }

  /** Adds what submissions have in common to the snapshot from which each starts. */
  takeCommon(bytes: Uint8Array): void {
    this.clock.keepingCount(() => restoreSnapshot(this.instance, this.snapshot, this.grow, false));
    this.call(this.addresses.takeCommon, { bytes, words: "0" });
    this.snapshot = takeSnapshot(
      this.instance,
      ENTRIES.map((name) => this.addresses[name]),
    );
    this.addresses = addressesIn(this.snapshot);
    this.residue.settle(this.instance.module);
  }

  /** False if something of the last submission's would remain for another. */
  clean(limits: Limits): boolean {
    const { module } = this.instance;
    const mostGrowth = Math.min(MOST_KEPT_GROWTH, limits.memoryMegabytes * MEGABYTE);
    return module.HEAPU8.length <= this.addresses.size + mostGrowth && this.residue.clear(module);
  }

  /** Starts afresh in a few milliseconds. `isAgain` if the last submission was the same one. */
  open(workspace: EncodedWorkspace, isAgain: boolean): void {
    this.workspace = workspace;
    this.reset(isAgain);
  }

  /** After a finish that has an `ending`, the machine must be opened again. */
  run({ jobs, isFresh, stackBytes }: Batch): Finish {
    if (this.hasRunOutOfMemory && isFresh) this.reset(true);
    const { exports } = this.instance;
    const { stackPointer } = this.addresses;
    try {
      let renewal = this.runFrom({ bytes: jobs, words: "0" }, stackBytes);
      while (renewal !== undefined) {
        this.renew({ bytes: jobs, words: renewal });
        const next = this.runFrom({ bytes: jobs, words: renewal }, stackBytes);
        // Only the student's code could ask again before a job has run.
        if (Number.parseInt(next ?? "", 10) <= Number.parseInt(renewal, 10)) this.end("crash");
        renewal = next;
      }
    } catch (error) {
      // Firefox has a name of its own for it.
      if (!this.ending && /^(Range|Internal)Error$/.test((error as Error)?.name)) {
        const overflowBytes = stackPointer - exports.emscripten_stack_get_current();
        return { ending: { reason: "crash", detail: "stack overflow" }, overflowBytes };
      }
      this.ending ??= { reason: "crash", detail: "a fatal error" };
    } finally {
      this.clock.disarm();
    }
    return { ending: this.ending };
  }

  /** Gives what the driver said, if it broke off for a renewal. */
  private runFrom(request: Request, stackBytes: number | undefined): string | undefined {
    const { exports } = this.instance;
    const { stackEnd, stackPointer, runJobs } = this.addresses;
    const lowest = stackBytes ? Math.max(stackEnd, stackPointer - stackBytes - STACK_RESERVE) : stackEnd;
    exports.PyUnstable_ThreadState_SetStackProtection(
      exports.PyThreadState_Get(),
      lowest,
      stackPointer - lowest,
    );
    return this.call(runJobs, request).renew;
  }

  /** Takes back all that cases have done, and keeps what need not be done again for the next. */
  private renew(request: Request): void {
    this.reset(true);
    if ("keep" in this.call(this.addresses.prepareJob, request))
      this.prepared = copyBeside(this.snapshot, this.instance);
  }

  private install(program: Uint8Array): Uint8Array {
    const { module, exports } = this.instance;
    const address = exports.malloc(program.length + 1);
    module.HEAPU8.set(program, address);
    module.HEAPU8[address + program.length] = 0;
    if (exports.PyRun_SimpleString(address) !== 0) throw new Error("The driver did not load on Pyodide.");
    module.HEAPU32[exports.Py_EMSCRIPTEN_SIGNAL_HANDLING.value >>> 2] = 1;
    return takeSnapshot(this.instance, (this.said.ready ?? "").split(" ").map(Number));
  }

  private reset(isAgain: boolean): void {
    [this.ending, this.hasRunOutOfMemory, this.storedBytes] = [undefined, false, 0];
    if (!isAgain) this.prepared = undefined;
    fixTimeOfDay();
    this.clock.keepingCount(() =>
      restoreSnapshot(this.instance, this.snapshot, this.grow, isAgain, this.prepared),
    );
    if (this.prepared) return;
    const request = { bytes: this.workspace.bytes, words: "0" };
    this.version = this.call(this.addresses.openWorkspace, request).version ?? "";
  }

  /** Gives what Python said meanwhile, by the first word. */
  private call(entry: number, request: Request): Record<string, string> {
    [this.request, this.said] = [request, {}];
    if (this.instance.exports.PyObject_CallNoArgs(entry) === 0)
      throw new Error("The driver raised an exception.");
    return this.said;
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
      const frames: unknown = JSON.parse(this.call(this.addresses.tellPlace, this.request).place ?? "");
      return isFrames(frames) ? frames : [];
    } catch {
      return [];
    }
  }

  private arm(seconds: number): void {
    this.clock.arm(seconds);
    this.storedBytes = 0;
    this.host.restartClock(seconds);
  }

  private obey(command: string, rest: string): void {
    if (command === "halt") this.end("exit");
    else if (command === "date") fixTimeOfDay(Math.floor(1000 * Number(rest)));
    else if (WORDS.includes(command)) this.said[command] = rest;
  }

  private restrict(calls: Record<string, SystemCall>, memory: () => Emscripten): void {
    const { emscripten_resize_heap: grow = this.grow, emscripten_get_now: now } = calls;
    const mostBytes = (): number => this.workspace.limits.memoryMegabytes * MEGABYTE;
    const exit: SystemCall = (status) => this.end("exit", `os._exit(${status})`);
    this.grow = grow;
    const own: Record<string, SystemCall> = {
      ...tidyFileCalls(calls),
      _PyEM_TrampolineCall_JS: builtInCaller(memory),
      ...utcCalls(calls, memory),
      ...channelCalls(calls, memory, () => this.request, {
        lines: (bytes) => this.host.write(bytes),
        arm: (seconds) => this.arm(seconds),
        work: () => this.clock.workedSeconds(),
        command: (name, rest) => this.obey(name, rest),
        mayStore: (bytes) => {
          this.storedBytes += bytes;
          return this.storedBytes <= mostBytes() / 4;
        },
      }),
      _Py_CheckEmscriptenSignals_Helper: () => {
        this.clock.poll();
        return 0;
      },
      // Waiting for a lock spins on this.
      emscripten_get_now: () => {
        this.clock.poll();
        return now?.();
      },
      emscripten_resize_heap: (bytes) => {
        if (!this.addresses || bytes >>> 0 <= this.addresses.size + mostBytes()) return grow(bytes);
        this.hasRunOutOfMemory = true;
        return false;
      },
      exit,
      proc_exit: exit,
      _abort_js: () => this.end("crash", "SIGABRT"),
    };
    restrictCalls(
      calls,
      own,
      (name) => this.end("crash", `it called ${name}, which embedded Python does not have`),
      (name, call) => this.clock.repeats.watched(name, this.residue.watched(name, call)),
    );
  }
}
