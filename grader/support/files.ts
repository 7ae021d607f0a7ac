import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** File contents by relative path, with `/` between folders on every platform. */
export type Files = ReadonlyMap<string, Uint8Array>;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** UTF-8 bytes as text, without a byte order mark. Bad bytes become U+FFFD. */
export const toText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Text as UTF-8 bytes. */
export const toBytes = (text: string): Uint8Array => encoder.encode(text);

/** A file as JSON can carry it. */
export type FileContent = string | { base64: string };

const exactDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Any bytes as content, which is text where they are UTF-8. `bytesOf` gives the same bytes back. */
export function contentOf(bytes: Uint8Array): FileContent {
  try {
    return exactDecoder.decode(bytes);
  } catch {
    return { base64: toBase64(bytes) };
  }
}

/** The bytes of a file. */
export const bytesOf = (content: FileContent): Uint8Array =>
  typeof content === "string" ? toBytes(content) : fromBase64(content.base64);

/** The SHA-256 of bytes or text, in hex. */
export function hashOf(content: Uint8Array | string): string {
  return bytesToHex(sha256(typeof content === "string" ? toBytes(content) : content));
}

/** Whether two sets of files have the same paths and contents. */
export function sameFiles(a: Files, b: Files): boolean {
  const sameBytes = (one: Uint8Array, other?: Uint8Array): boolean =>
    one.length === other?.length && one.every((byte, index) => byte === other[index]);
  return a.size === b.size && [...a].every(([path, bytes]) => sameBytes(bytes, b.get(path)));
}
