import { format } from "node-inspect-extracted";
import type { Recording } from "./realm.ts";

/** Text or UTF-8 bytes as text. Bytes that are not UTF-8 become U+FFFD. */
export function chunkText(chunk: unknown): string {
  if (typeof chunk === "string") return chunk;
  if (!ArrayBuffer.isView(chunk))
    throw new TypeError(`Only a string or bytes can be written, not a ${typeof chunk}.`);
  const bytes = new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  const escaped = Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  return escaped.replaceAll(/%[c-f].(?:%[89ab].)*|%../g, (sequence) => {
    try {
      return decodeURIComponent(sequence);
    } catch {
      return "\ufffd";
    }
  });
}

/** A `console` that prints to the recorder. As in Node, `console.assert` throws nothing. */
export function studentConsole(recorder: Recording): object {
  const print = (...items: unknown[]): void => recorder.print(`${format(...items)}\n`);
  const methods = (names: string, method: unknown): [string, unknown][] =>
    names.split(" ").map((name) => [name, method]);
  return Object.fromEntries([
    ...methods("log info debug dir table", print),
    ...methods(
      "error warn trace assert clear count countReset group groupCollapsed groupEnd time timeLog timeEnd",
      () => {},
    ),
  ]);
}

/** A `process` with streams, an empty environment and no power. */
export function studentProcess(recorder: Recording): object {
  const writable = (print: (text: string) => void): object => {
    let isOpen = true;
    const write = (chunk: unknown): boolean => {
      if (!isOpen) throw new Error("write after end");
      print(chunkText(chunk));
      return true;
    };
    const close = (): void => {
      isOpen = false;
    };
    return { write, end: close, destroy: close, on: () => {}, isTTY: false };
  };
  const read = (): never => recorder.stop("input", "process.stdin");
  return {
    stdout: writable((text) => recorder.print(text)),
    stderr: writable(() => {}),
    stdin: { on: read, once: read, read, resume: read, [Symbol.asyncIterator]: read, setEncoding: () => {} },
    argv: ["node", "/grader"],
    env: {},
    // The same everywhere, so that the machine changes no grade.
    platform: "linux",
    cwd: () => "/submission",
    on: () => {},
    nextTick: () => {},
    exit: (status: unknown = "") => recorder.stop("exit", `process.exit(${String(status).slice(0, 20)})`),
    abort: () => recorder.stop("crash", "process.abort()"),
  };
}
