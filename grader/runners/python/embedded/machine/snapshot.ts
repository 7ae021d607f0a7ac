// A snapshot is Python at a moment when no student's code has run in it. It is plain bytes:
// a header, the memory below the stack, and the memory from the stack pointer up.
import { type Instance, SCRATCH, STANDARD_STREAMS } from "./emscripten.ts";

/** The functions in `host.py`. */
export const ENTRIES = ["takeCommon", "openWorkspace", "prepareJob", "runJobs", "tellPlace"] as const;
const FIELDS = ["stackEnd", "stackPointer", "size", ...ENTRIES] as const;
const HEADER_BYTES = 4 * FIELDS.length;

/** Addresses in Python's memory. */
export type Addresses = Record<(typeof FIELDS)[number], number>;

/** What a snapshot's header says. */
export function addressesIn(snapshot: Uint8Array): Addresses {
  const header = new DataView(snapshot.buffer, snapshot.byteOffset, HEADER_BYTES);
  return Object.fromEntries(FIELDS.map((name, index) => [name, header.getUint32(4 * index)])) as Addresses;
}

/** Copies the memory that is in use. It overwrites `outdated`, if that has room. */
export function takeSnapshot(
  { module, exports }: Instance,
  entries: readonly number[],
  outdated?: Uint8Array,
): Uint8Array {
  const [stackEnd, stackPointer] = [
    exports.emscripten_stack_get_end(),
    exports.emscripten_stack_get_current(),
  ];
  const size = exports.sbrk(0) >>> 0;
  const length = HEADER_BYTES + stackEnd + size - stackPointer;
  const fits = outdated !== undefined && outdated.buffer.byteLength >= length;
  const snapshot = fits ? new Uint8Array(outdated.buffer, 0, length) : new Uint8Array(length);
  const header = new DataView(snapshot.buffer);
  for (const [index, field] of [stackEnd, stackPointer, size, ...entries].entries())
    header.setUint32(4 * index, field);
  snapshot.set(module.HEAPU8.subarray(0, stackEnd), HEADER_BYTES);
  snapshot.set(module.HEAPU8.subarray(stackPointer, size), HEADER_BYTES + stackEnd);
  return snapshot;
}

/** Puts every byte back as it was, whatever Python was in the middle of. `grow` is `emscripten_resize_heap`. */
export function restoreSnapshot(
  { module, exports }: Instance,
  snapshot: Uint8Array,
  grow: (bytes: number) => unknown,
  isAgain: boolean,
): void {
  const { stackEnd, stackPointer, size } = addressesIn(snapshot);
  // A submission's own leavings can do no harm, and its memory may have grown very large.
  const used = isAgain ? exports.sbrk(0) >>> 0 : module.HEAPU8.length;
  if (module.HEAPU8.length < size) grow(size);
  module.HEAPU8.set(snapshot.subarray(HEADER_BYTES, HEADER_BYTES + stackEnd));
  if (!isAgain) module.HEAPU8.fill(0, stackEnd, stackPointer);
  module.HEAPU8.set(snapshot.subarray(HEADER_BYTES + stackEnd), stackPointer);
  module.HEAPU8.fill(0, size, used);
  exports._emscripten_stack_restore(stackPointer);
  const { FS } = module;
  for (const stream of FS.streams.slice(STANDARD_STREAMS)) if (stream) FS.close(stream);
  FS.chdir("/");
  FS.unmount(SCRATCH);
  FS.mount(FS.filesystems.MEMFS, {}, SCRATCH);
}
