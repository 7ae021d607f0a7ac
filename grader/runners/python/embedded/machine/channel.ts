// Python talks to its machine through three descriptors that no file has, so student code cannot close them.
import { type Emscripten, STANDARD_STREAMS, type SystemCall } from "./emscripten.ts";

const DATA = 0x7fff0000;
const CONTROL = 0x7fff0001;
const CLOCK = 0x7fff0002;
const ENOSPC = 51;
const CHUNK = 8192;

/** What the machine does with what Python writes. */
export interface Receiver {
  lines(bytes: Uint8Array): void;
  arm(seconds: number): void;
  /** The work done so far, in seconds. */
  work(): number;
  command(name: string, rest: string): void;
  /** Whether this many more bytes may go into files. */
  mayStore(bytes: number): boolean;
}

/** What Python is to read. `words` are the index of the job to go on from, and the modules to load ahead. */
export interface Request {
  bytes: Uint8Array;
  words: string;
}

/** ASCII text as bytes. An empty realm has no TextEncoder. */
const asciiBytes = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function asciiText(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + CHUNK));
  }
  return text;
}

/** `fd_read` and `fd_write` with the three descriptors added. */
export function channelCalls(
  { fd_read: readFile, fd_write: writeFile }: Record<string, SystemCall>,
  memory: () => Emscripten,
  request: () => Request,
  receiver: Receiver,
): Record<string, SystemCall> {
  const clock = new Float64Array(1);
  const clockBytes = new Uint8Array(clock.buffer);

  function buffer(vectors: number, index: number): Uint8Array {
    const { HEAPU8, HEAPU32 } = memory();
    const start = HEAPU32[(vectors >>> 2) + 2 * index] ?? 0;
    return HEAPU8.subarray(start, start + (HEAPU32[(vectors >>> 2) + 2 * index + 1] ?? 0));
  }

  function succeed(countAt: number, count: number): number {
    memory().HEAPU32[countAt >>> 2] = count;
    return 0;
  }

  function readable(descriptor: number): Uint8Array {
    const { bytes, words } = request();
    if (descriptor !== CLOCK) return descriptor === DATA ? bytes : asciiBytes(`${bytes.length} ${words}`);
    clock[0] = receiver.work();
    return clockBytes;
  }

  return {
    fd_read(descriptor, vectors, count, countAt) {
      if (descriptor < DATA || descriptor > CLOCK) return readFile?.(descriptor, vectors, count, countAt);
      const target = buffer(vectors, 0);
      const bytes = readable(descriptor).subarray(0, target.length);
      target.set(bytes);
      return succeed(countAt, bytes.length);
    },
    fd_write(descriptor, vectors, count, countAt) {
      if (descriptor === DATA) {
        const bytes = buffer(vectors, 0);
        receiver.lines(bytes);
        return succeed(countAt, bytes.length);
      }
      if (descriptor === CLOCK) {
        clockBytes.set(buffer(vectors, 0).subarray(0, clockBytes.length));
        receiver.arm(clock[0] ?? 0);
        return succeed(countAt, clockBytes.length);
      }
      if (descriptor === CONTROL) {
        const text = asciiText(buffer(vectors, 0));
        const [name = ""] = text.split(" ", 1);
        receiver.command(name, text.slice(name.length + 1));
        return succeed(countAt, text.length);
      }
      let bytes = 0;
      for (let index = 0; index < count; index++) bytes += buffer(vectors, index).length;
      if (descriptor >= 0 && descriptor < STANDARD_STREAMS) return succeed(countAt, bytes);
      return receiver.mayStore(bytes) ? writeFile?.(descriptor, vectors, count, countAt) : ENOSPC;
    },
  };
}
