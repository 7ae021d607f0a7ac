import { expect, test } from "vitest";
import { trampoline } from "./trampoline.ts";

test("each function gets as many arguments as it takes, the first time and after", () => {
  // Four functions of 0 to 3 ints. The first gives 42, and each other gives its last argument.
  const hex =
    "0061736d01000000" +
    "0117046000017f60017f017f60027f7f017f60037f7f7f017f" +
    "03050400010203" +
    "07110401610000016200010163000201640003" +
    "0a15040400412a0b040020000b040020010b040020020b";
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(hex, "hex")));
  const table = new WebAssembly.Table({ element: "anyfunc", initial: 4 });
  for (const [index, one] of Object.values(exports).entries()) table.set(index, one);
  const call = trampoline(() => table);
  expect([3, 2, 1, 0, 0, 1, 2, 3].map((index) => call(index, 7, 8, 9))).toEqual([9, 8, 7, 42, 42, 7, 8, 9]);

  table.grow(1, exports.c);
  expect(call(4, 7, 8, 9)).toBe(8);
});
