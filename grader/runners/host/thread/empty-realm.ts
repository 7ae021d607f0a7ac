import vm from "node:vm";

// What is deleted could block without using CPU time, or run code after its job. The hook is handed host objects.
const PREPARE = new vm.Script(`
  for (const name of ["Atomics", "SharedArrayBuffer", "FinalizationRegistry"]) delete globalThis[name];
  Object.defineProperty(Error, "prepareStackTrace", { value: undefined });
  Object.defineProperty(globalThis, "Error", { writable: false, configurable: false });
  Error.stackTraceLimit = 60;
`);

/** A new global object with the language's own built-ins and nothing of Node's. It cannot evaluate strings. */
export function emptyRealm(options: vm.CreateContextOptions = {}): vm.Context {
  const realm = vm.createContext(vm.constants.DONT_CONTEXTIFY, {
    codeGeneration: { strings: false },
    ...options,
  });
  PREPARE.runInContext(realm);
  return realm;
}

/** Runs a bundle in a realm. The bundle knows `host`, and must keep it from student code. */
export function runBundle(realm: vm.Context, source: string, host: object): void {
  vm.compileFunction(`"use strict";${source}`, ["host"], { parsingContext: realm })(host);
}
