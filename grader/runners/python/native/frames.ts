// A message between processes is the lengths of its parts, each in four bytes, and then the parts.
import type { Readable } from "node:stream";

/** One message. */
export function frame(...parts: Uint8Array[]): Buffer {
  const lengths = Buffer.allocUnsafe(4 * parts.length);
  for (const [index, part] of parts.entries()) lengths.writeUInt32LE(part.length, 4 * index);
  return Buffer.concat([lengths, ...parts]);
}

/** Calls `receive` with each message of `count` parts. The two ends take turns, so none follows on another's heels. */
export function readFrames(stream: Readable, count: number, receive: (parts: Buffer[]) => void): void {
  let chunks: Buffer[] = [];
  let received = 0;
  let needed = 4 * count;
  stream.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    received += chunk.length;
    if (received < needed) return;
    const data = chunks.length === 1 ? chunk : Buffer.concat(chunks);
    let end = 4 * count;
    const parts = Array.from({ length: count }, (_, index) => {
      const start = end;
      end += data.readUInt32LE(4 * index);
      return data.subarray(start, end);
    });
    [chunks, needed] = [[data], end];
    if (received < needed) return;
    [chunks, received, needed] = [[], 0, 4 * count];
    receive(parts);
  });
}
