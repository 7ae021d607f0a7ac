// The machine, for an empty realm in Node. It gives Pyodide the few globals of a browser's worker that it needs.
import { Machine } from "./machine/machine.ts";

declare const host: { milliseconds(): number; provide(machine: typeof Machine): void };

const ignore = (): void => {};

Object.assign(globalThis, {
  WorkerGlobalScope: class {},
  FinalizationRegistry: class {},
  console: { log: ignore, warn: ignore, error: ignore },
  performance: { now: () => host.milliseconds() },
  setTimeout: ignore,
  clearTimeout: ignore,
  crypto: {
    getRandomValues(bytes: Uint8Array): Uint8Array {
      for (let index = 0; index < bytes.length; index++) bytes[index] = Math.random() * 256;
      return bytes;
    },
  },
});
host.provide(Machine);
