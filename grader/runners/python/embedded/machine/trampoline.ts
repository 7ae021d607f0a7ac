// Python calls a built-in with three arguments, whatever it takes, and WebAssembly insists on the right number.
// Before Node 22, Pyodide gets round that by a detour through JavaScript. This module looks the number up instead.

const MOST_ARGUMENTS = 3;
/** One page of memory has a byte for each. */
const MOST_FUNCTIONS = 2 ** 16;

const [BLOCK, LOOP, END, BRANCH, BRANCH_TABLE, RETURN] = [0x02, 0x03, 0x0b, 0x0c, 0x0e, 0x0f];
const [CALL, CALL_INDIRECT, LOCAL, LOAD_BYTE] = [0x10, 0x11, 0x20, 0x2d];
const [VOID, FUNCTION_TYPE, FUNCTION_REFERENCE, INT] = [0x40, 0x60, 0x70, 0x7f];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 };

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
/** Each here is shorter than 128, so that its length is one byte. */
const vector = (items: (number | number[])[]): number[] => [items.length, ...items.flat()];
const name = (text: string): number[] => vector([...text].map((letter) => letter.charCodeAt(0)));
const section = (id: number, items: (number | number[])[]): number[] => [id, ...vector(vector(items))];

/** Type n takes n ints. `call(index, first, second, third)` branches on the byte that `learn` has stored at `index`. */
function assemble(): Uint8Array<ArrayBuffer> {
  const counts = upTo(MOST_ARGUMENTS + 1);
  const unknown = counts.length + 1;
  const callWith = (count: number): number[] => [
    ...upTo(count).flatMap((argument) => [LOCAL, argument + 1]),
    ...[LOCAL, 0, CALL_INDIRECT, count, 0, RETURN],
  ];
  const body = [
    ...[0, LOOP, INT, ...upTo(unknown).flatMap(() => [BLOCK, VOID])],
    ...[LOCAL, 0, LOAD_BYTE, 0, 0, BRANCH_TABLE, ...vector(upTo(unknown)), 0, END],
    ...[LOCAL, 0, CALL, 0, BRANCH, counts.length],
    ...counts.flatMap((count) => [END, ...callWith(count)]),
    ...[END, END],
  ];
  const typeOf = (count: number): number[] => [FUNCTION_TYPE, ...vector(upTo(count).map(() => INT)), 1, INT];
  return new Uint8Array([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(SECTIONS.type, upTo(MOST_ARGUMENTS + 2).map(typeOf)),
    ...section(SECTIONS.import, [
      [...name("env"), ...name("learn"), 0, 1],
      [...name("env"), ...name("table"), 1, FUNCTION_REFERENCE, 0, 0],
      [...name("env"), ...name("memory"), 2, 0, 1],
    ]),
    ...section(SECTIONS.function, [MOST_ARGUMENTS + 1]),
    ...section(SECTIONS.export, [[...name("call"), 0, 1]]),
    ...section(SECTIONS.code, [vector(body)]),
  ]);
}

/** A function that calls the one at an index of Python's table, with as many of its arguments as that takes. */
export function trampoline(functions: () => WebAssembly.Table): (...args: number[]) => number {
  const table = new WebAssembly.Table({ element: "anyfunc", initial: 0, maximum: MOST_FUNCTIONS });
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  const counts = new Uint8Array(memory.buffer);
  const learn = (index: number): number => {
    const target = functions().get(index);
    table.grow(functions().length - table.length);
    table.set(index, target);
    counts[index] = Math.min(target.length, MOST_ARGUMENTS) + 1;
    return 0;
  };
  const module = new WebAssembly.Module(assemble());
  const { exports } = new WebAssembly.Instance(module, { env: { learn, table, memory } });
  return exports.call as (...args: number[]) => number;
}
