// Runs the driver on Pyodide. It needs nothing of Node's or the browser's, so it can live in an empty realm.
import type { Limits } from "../../../../model/assignment.ts";
import type { Batch } from "../../../host/backend.ts";
import { isFrames } from "../../../host/check-shapes.ts";
import type { Ending } from "../../../host/read-answers.ts";
import type { Progress } from "../../../host/thread/serve.ts";
import type { Finish } from "../../../host/thread/thread.ts";
import type { Frame } from "../../../protocol.ts";
import { channelCalls } from "./channel.ts";
import { JobClock } from "./clock.ts";
import { type Instance, instantiate, type Pyodide, type SystemCall } from "./emscripten.ts";
import { Residue } from "./residue.ts";
import { type Addresses, addressesIn, restoreSnapshot, takeSnapshot } from "./snapshot.ts";
import { restrictCalls, tidyFileCalls } from "./system-calls.ts";

const MEGABYTE = 1024 * 1024;
/** Python asks for signals every 50 calls or laps, unless it is told to wait longer, and in many built-ins. */
const TICKS_PER_POLL = 400;
const POLLS_PER_READING = 32;
/** A heap that has grown by more than this is given back to the system, with its instance. */
const MOST_KEPT_GROWTH = 32 * MEGABYTE;
/** Python keeps this much of the stack that it is given in hand, for raising RecursionError. */
const STACK_RESERVE = 16 * 1024;

/** What a machine needs from its thread. */
export interface MachineHost extends Progress {
  cpuSeconds(): number;
}

/** A submission, as a machine takes it. */
export interface Tenant {
  workspace: Uint8Array;
  limits: Limits;
}

/** One Python, for one submission at a time. */
export class Machine {
  snapshot!: Uint8Array;
  version = "";
  private readonly host: MachineHost;
  private readonly clock: JobClock;
  private readonly residue = new Residue();
  private tenant: Tenant;
  private addresses!: Addresses;
  private instance!: Instance;
  private grow: SystemCall = () => false;
  private request: Uint8Array = new Uint8Array();
  private said = "";
  private ending: Ending | undefined;
  private hasRunOutOfMemory = false;
  private storedBytes = 0;
  private polls = 0;
  private ticksAt = 0;

  constructor(tenant: Tenant, host: MachineHost) {
    this.tenant = tenant;
    this.host = host;
    this.clock = new JobClock(() => host.cpuSeconds());
  }

  /** Starts from a snapshot, or else from the Python that installs the driver. */
  async start(pyodide: Pyodide, origin: { snapshot: Uint8Array } | { program: Uint8Array }): Promise<void> {
    this.instance = await instantiate(pyodide, (calls) => this.restrict(calls), "program" in origin);
    this.snapshot = "program" in origin ? this.install(origin.program) : origin.snapshot;
    this.addresses = addressesIn(this.snapshot);
    this.residue.settle(this.instance.module);
    this.reset(false);
  }

  /** Starts afresh in a few milliseconds. False if something of another submission's would remain. */
  reopen(tenant: Tenant, isAgain: boolean): boolean {
    const { module } = this.instance;
    const mostGrowth = Math.min(MOST_KEPT_GROWTH, tenant.limits.memoryMegabytes * MEGABYTE);
    const isFit =
      isAgain || (module.HEAPU8.length <= this.addresses.size + mostGrowth && this.residue.clear(module));
    if (!isFit) return false;
    this.tenant = tenant;
    this.reset(isAgain);
    return true;
  }

  /** After a finish that has an `ending`, the machine must be reopened. */
  run({ jobs, isFresh, stackBytes }: Batch): Finish {
    if (this.hasRunOutOfMemory && isFresh) this.reset(true);
    const { exports } = this.instance;
    const { stackEnd, stackPointer, runJobs } = this.addresses;
    const lowest = stackBytes ? Math.max(stackEnd, stackPointer - stackBytes - STACK_RESERVE) : stackEnd;
    try {
      exports.PyUnstable_ThreadState_SetStackProtection(
        exports.PyThreadState_Get(),
        lowest,
        stackPointer - lowest,
      );
      this.call(runJobs, jobs);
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

  private install(program: Uint8Array): Uint8Array {
    const { module, exports } = this.instance;
    const address = exports.malloc(program.length + 1);
    module.HEAPU8.set(program, address);
    module.HEAPU8[address + program.length] = 0;
    if (exports.PyRun_SimpleString(address) !== 0) throw new Error("The driver did not load on Pyodide.");
    module.HEAPU32[exports.Py_EMSCRIPTEN_SIGNAL_HANDLING.value >>> 2] = 1;
    return takeSnapshot(this.instance, this.said);
  }

  private reset(isAgain: boolean): void {
    [this.ending, this.hasRunOutOfMemory, this.storedBytes] = [undefined, false, 0];
    restoreSnapshot(this.instance, this.snapshot, this.grow, isAgain);
    this.call(this.addresses.openWorkspace, this.tenant.workspace);
    this.version = this.said;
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
      this.call(this.addresses.tellPlace, this.request);
      const frames: unknown = JSON.parse(this.said);
      return isFrames(frames) ? frames : [];
    } catch {
      return [];
    }
  }

  private poll(): void {
    if (++this.polls % POLLS_PER_READING === 0 && this.clock.isOverrun()) this.end("cpu");
  }

  private arm(seconds: number): void {
    this.clock.arm(seconds);
    this.storedBytes = 0;
    this.host.restartClock(seconds);
  }

  private obey(command: string, rest: string): void {
    if (command === "halt") this.end("exit");
    else this.said = rest;
  }

  private restrict(calls: Record<string, SystemCall>): void {
    const { emscripten_resize_heap: grow = this.grow, emscripten_get_now: now } = calls;
    const mostBytes = (): number => this.tenant.limits.memoryMegabytes * MEGABYTE;
    const exit: SystemCall = (status) => this.end("exit", `os._exit(${status})`);
    this.grow = grow;
    const own: Record<string, SystemCall> = {
      ...tidyFileCalls(calls),
      ...channelCalls(
        calls,
        () => this.instance.module,
        () => this.request,
        {
          lines: (bytes) => this.host.write(bytes),
          arm: (seconds) => this.arm(seconds),
          command: (name, rest) => this.obey(name, rest),
          mayStore: (bytes) => {
            this.storedBytes += bytes;
            return this.storedBytes <= mostBytes() / 4;
          },
        },
      ),
      _Py_CheckEmscriptenSignals_Helper: () => {
        const { module, exports } = this.instance;
        this.ticksAt ||= exports._Py_emscripten_signal_clock.value >>> 2;
        module.HEAPU32[this.ticksAt] = TICKS_PER_POLL;
        this.poll();
        return 0;
      },
      // Waiting for a lock spins on this.
      emscripten_get_now: () => {
        this.poll();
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
      (name, call) => this.residue.watched(name, call),
    );
  }
}
