import type { Stop } from "../../protocol.ts";

/** Where student code's printing and stops go. */
export interface Recording {
  print(text: string): void;
  stop(reason: Stop["reason"], detail?: string): never;
}

/** The realm that student code runs in. Its makers were taken before that code could change them. */
export interface Realm {
  global: typeof globalThis;
  recorder: Recording;
  assert(): object;
  array(items: unknown[]): unknown[];
  set(items: unknown[]): object;
  map(entries: [unknown, unknown][]): object;
  /** A plain object if every key is a string, else a Map. */
  dict(entries: [unknown, unknown][]): object;
  onRejection(promise: unknown, handle: (error: unknown) => void): void;
}
