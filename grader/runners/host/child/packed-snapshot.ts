// A snapshot travels and is stored as gzip, so that only the child ever holds it whole, and only once.
import { createGunzip, gzipSync } from "node:zlib";

/** A snapshot as the grader keeps it. */
export const packSnapshot = (snapshot: Uint8Array): Uint8Array => gzipSync(snapshot, { level: 1 });

/** A snapshot in memory that threads can share. Nothing if it is damaged, which gzip's checksum shows. */
export async function unpackSnapshot(packed: Buffer): Promise<Uint8Array | undefined> {
  try {
    // Gzip ends with the length.
    const snapshot = new Uint8Array(new SharedArrayBuffer(packed.readUInt32LE(packed.length - 4)));
    let filled = 0;
    for await (const chunk of createGunzip({ chunkSize: 2 ** 17 }).end(packed)) {
      snapshot.set(chunk, filled);
      filled += chunk.length;
    }
    return filled > 0 && filled === snapshot.length ? snapshot : undefined;
  } catch {
    return undefined;
  }
}
