// Python reads its own pickle format several times faster than JSON, and gets real tuples from it.
// Pickles travel one way only: nothing that a submission's process writes is ever unpickled.

import { typeName, type Value } from "../../../model/value.ts";
import { toBytes } from "../../../support/files.ts";

/** A `Value` that may also hold bytes. */
export type Picklable =
  | Value
  | Uint8Array
  | readonly Picklable[]
  | { tuple: readonly Picklable[] }
  | { dict: readonly (readonly [Picklable, Picklable])[] };

const OP = {
  protocol: 0x80,
  stop: 0x2e,
  mark: 0x28,
  none: 0x4e,
  true: 0x88,
  false: 0x89,
  byte: 0x4b,
  decimal: 0x49,
  float: 0x46,
  text: 0x58,
  bytes: 0x42,
  list: 0x6c,
  tuple: 0x74,
  emptyTuple: 0x29,
  tupleOfOne: 0x85,
  dict: 0x64,
  emptySet: 0x8f,
  addItems: 0x90,
  persistentId: 0x51,
  memoize: 0x94,
  recall: 0x6a,
  recallByByte: 0x68,
} as const;

class Pickler {
  private buffer = new Uint8Array(256);
  private length = 0;
  /** The Enum members, by name, and the tuples, by identity, that Python need build only once. */
  private readonly memo = new Map<unknown, number>();

  dump(value: Picklable): Uint8Array {
    this.byte(OP.protocol);
    this.byte(4);
    this.write(value);
    this.byte(OP.stop);
    return this.buffer.subarray(0, this.length);
  }

  private write(value: Picklable): void {
    if (value === null) this.byte(OP.none);
    else if (typeof value === "boolean") this.byte(value ? OP.true : OP.false);
    else if (typeof value === "number") this.number(value);
    else if (typeof value === "string") this.sized(OP.text, toBytes(value));
    else if (this.recall(value)) return;
    else if (value instanceof Uint8Array) this.sized(OP.bytes, value);
    else if ("length" in value) this.marked(value, OP.list);
    else if ("tuple" in value) {
      this.tuple(value.tuple);
      if (value.tuple.some((item) => typeof item === "object") && isImmutable(value)) this.memoize(value);
    } else if ("enum" in value) this.member(value.enum, value.member);
    else if ("int" in value) this.line(OP.decimal, value.int);
    else if ("float" in value) this.line(OP.float, value.float);
    else if ("dict" in value) this.marked(value.dict.flat(), OP.dict);
    else if ("set" in value) {
      this.byte(OP.emptySet);
      this.marked(value.set, OP.addItems);
    } else throw new Error(`A ${typeName(value)} object cannot be sent to a submission.`);
  }

  private number(value: number): void {
    if (!Number.isInteger(value)) this.line(OP.float, String(value));
    else if (value < 0 || value > 255) this.line(OP.decimal, String(value));
    else {
      this.byte(OP.byte);
      this.byte(value);
    }
  }

  private tuple(items: readonly Picklable[]): void {
    if (items.length > 3) this.marked(items, OP.tuple);
    else {
      for (const item of items) this.write(item);
      this.byte(items.length === 0 ? OP.emptyTuple : OP.tupleOfOne + items.length - 1);
    }
  }

  private member(type: string, name: string): void {
    const key = `${type}.${name}`;
    if (this.recall(key)) return;
    this.tuple([type, name]);
    this.byte(OP.persistentId);
    this.memoize(key);
  }

  private memoize(key: unknown): void {
    this.memo.set(key, this.memo.size);
    this.byte(OP.memoize);
  }

  private recall(key: unknown): boolean {
    const index = this.memo.get(key);
    if (index === undefined) return false;
    if (index > 255) this.counted(OP.recall, index);
    else {
      this.byte(OP.recallByByte);
      this.byte(index);
    }
    return true;
  }

  private marked(items: readonly Picklable[], op: number): void {
    this.byte(OP.mark);
    for (const item of items) this.write(item);
    this.byte(op);
  }

  private line(op: number, text: string): void {
    this.byte(op);
    this.append(toBytes(`${text}\n`));
  }

  private sized(op: number, bytes: Uint8Array): void {
    this.counted(op, bytes.length);
    this.append(bytes);
  }

  private counted(op: number, count: number): void {
    this.byte(op);
    for (let shift = 0; shift < 32; shift += 8) this.byte(count >>> shift);
  }

  private byte(byte: number): void {
    this.reserve(1);
    this.buffer[this.length++] = byte;
  }

  private append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** The bytes that Python's `pickle.loads` turns into this value. An Enum member becomes a persistent id. */
export const pickle = (value: Picklable): Uint8Array => new Pickler().dump(value);

/** Whether no code can change a value. */
export function isImmutable(value: Picklable): boolean {
  if (typeof value !== "object" || value === null) return true;
  return "tuple" in value
    ? value.tuple.every(isImmutable)
    : "enum" in value || "int" in value || "float" in value;
}
