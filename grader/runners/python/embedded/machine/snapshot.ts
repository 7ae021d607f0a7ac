// A snapshot is Python at a moment when no student's code has run in it. It is plain bytes:
// a header, the memory below the stack, and the memory from the stack pointer up.
import { type Instance, SCRATCH, STANDARD_STREAMS } from "./emscripten.ts";

/** The functions in `host.py`. */
export const ENTRIES = ["takeCommon", "openWorkspace", "prepareJob", "runJobs", "tellPlace"] as const;
const FIELDS = ["stackEnd", "stackPointer", "size", ...ENTRIES] as const;
const HEADER_BYTES = 4 * FIELDS.length;
const PAGE_WORDS = 4096;

/** Addresses in Python's memory. */
export type Addresses = Record<(typeof FIELDS)[number], number>;

/** What a snapshot's header says. */
export function addressesIn(snapshot: Uint8Array): Addresses {
  const header = new DataView(snapshot.buffer, snapshot.byteOffset, HEADER_BYTES);
  return Object.fromEntries(FIELDS.map((name, index) => [name, header.getUint32(4 * index)])) as Addresses;
}

/** Copies the memory that is in use. */
export function takeSnapshot({ module, exports }: Instance, entries: readonly number[]): Uint8Array {
  const [stackEnd, stackPointer] = [
    exports.emscripten_stack_get_end(),
    exports.emscripten_stack_get_current(),
  ];
  const size = exports.sbrk(0) >>> 0;
  const snapshot = new Uint8Array(HEADER_BYTES + stackEnd + size - stackPointer);
  const header = new DataView(snapshot.buffer);
  for (const [index, field] of [stackEnd, stackPointer, size, ...entries].entries())
    header.setUint32(4 * index, field);
  snapshot.set(module.HEAPU8.subarray(0, stackEnd), HEADER_BYTES);
  snapshot.set(module.HEAPU8.subarray(stackPointer, size), HEADER_BYTES + stackEnd);
  return snapshot;
}

/** Stretches of memory, in order, each with the index of its first word. */
export type Pieces = [start: number, words: Uint32Array][];

function piecesOf(snapshot: Uint8Array): Pieces {
  const { stackEnd, stackPointer } = addressesIn(snapshot);
  const words = new Uint32Array(snapshot.buffer, snapshot.byteOffset, snapshot.length / 4).subarray(
    FIELDS.length,
  );
  return [
    [0, words.subarray(0, stackEnd / 4)],
    [stackPointer / 4, words.subarray(stackEnd / 4)],
  ];
}

/** Used again for each copy, since V8 is slow to free large arrays. */
let room = new Uint32Array();

/** A copy of the memory that shares its unchanged pages with a snapshot. It holds until the next is taken. */
export function copyBeside(snapshot: Uint8Array, { module: { HEAPU32 }, exports }: Instance): Pieces {
  if (room.length < HEAPU32.length) room = new Uint32Array(HEAPU32.length);
  const pieces: Pieces = [];
  let filled = 0;
  for (const [offset, old] of piecesOf(snapshot)) {
    const now = HEAPU32.subarray(offset, offset > 0 ? exports.sbrk(0) >>> 2 : old.length);
    for (let start = 0; start < now.length; start += PAGE_WORDS) {
      const page = now.subarray(start, start + PAGE_WORDS);
      let same = 0;
      while (same < page.length && page[same] === old[start + same]) same++;
      if (same === page.length) pieces.push([offset + start, old.subarray(start, start + same)]);
      else {
        room.set(page, filled);
        pieces.push([offset + start, room.subarray(filled, filled + page.length)]);
        filled += page.length;
      }
    }
  }
  return pieces;
}

/** Puts every byte back as it was, whatever Python was in the middle of. `grow` is `emscripten_resize_heap`. */
export function restoreSnapshot(
  { module, exports }: Instance,
  snapshot: Uint8Array,
  grow: (bytes: number) => unknown,
  isAgain: boolean,
  pieces = piecesOf(snapshot),
): void {
  const { stackEnd, stackPointer, size } = addressesIn(snapshot);
  // A submission's own leavings can do no harm, and its memory may have grown very large.
  const used = isAgain ? exports.sbrk(0) >>> 0 : module.HEAPU8.length;
  if (module.HEAPU8.length < size) grow(size);
  if (!isAgain) wipe(module.HEAPU32.subarray(stackEnd / 4, stackPointer / 4));
  wipe(module.HEAPU32.subarray(size / 4, used / 4));
  for (const [start, words] of pieces) module.HEAPU32.set(words, start);
  exports._emscripten_stack_restore(stackPointer);
  const { FS } = module;
  for (const stream of FS.streams.slice(STANDARD_STREAMS)) if (stream) FS.close(stream);
  FS.chdir("/");
  FS.unmount(SCRATCH);
  FS.mount(FS.filesystems.MEMFS, {}, SCRATCH);
}

/** Most of the stack and of the spare heap is never used, and takes no room while it is only read. */
function wipe(words: Uint32Array): void {
  let [start, end] = [0, words.length];
  while (start < end && words[start] === 0) start++;
  while (start < end && words[end - 1] === 0) end--;
  words.fill(0, start, end);
}
