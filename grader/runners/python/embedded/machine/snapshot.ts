import { type Instance, SCRATCH, STANDARD_STREAMS } from "./emscripten.ts";

/** Python just after the driver was installed, before any student code. Plain data, so threads can share it. */
export interface Snapshot {
  memory: Uint8Array;
  stackPointer: number;
  version: string;
  /** The addresses of the functions in `host.py`. */
  entries: { openWorkspace: number; runJobs: number; tellPlace: number };
}

/** Copies the memory that is in use. `ready` is what `host.py` said when it had loaded. */
export function takeSnapshot({ module, exports }: Instance, ready: string): Snapshot {
  const [version = "", openWorkspace, runJobs, tellPlace] = ready.split(" ");
  return {
    memory: module.HEAPU8.slice(0, exports.sbrk(0) >>> 0),
    stackPointer: exports.emscripten_stack_get_current(),
    version,
    entries: { openWorkspace: Number(openWorkspace), runJobs: Number(runJobs), tellPlace: Number(tellPlace) },
  };
}

/** Puts Python back as it was, whatever it was in the middle of. `grow` is `emscripten_resize_heap`. */
export function restoreSnapshot(
  { module, exports }: Instance,
  { memory, stackPointer }: Snapshot,
  grow: (bytes: number) => unknown,
): void {
  const used = exports.sbrk(0) >>> 0;
  if (module.HEAPU8.length < memory.length) grow(memory.length);
  module.HEAPU8.set(memory);
  module.HEAPU8.fill(0, memory.length, used);
  exports._emscripten_stack_restore(stackPointer);
  const { FS } = module;
  for (const stream of FS.streams.slice(STANDARD_STREAMS)) if (stream) FS.close(stream);
  FS.chdir("/");
  FS.unmount(SCRATCH);
  FS.mount(FS.filesystems.MEMFS, {}, SCRATCH);
}
