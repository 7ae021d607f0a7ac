/** The embedded Python is 3 and this. */
export const EMBEDDED_MINOR = 14;

/** The files of the `pyodide` package that are used. */
export const PYODIDE_NAMES = {
  script: "pyodide.asm.mjs",
  wasm: "pyodide.asm.wasm",
  stdlib: "python_stdlib.zip",
};

/** The size of `wasm` and `stdlib` together, for a progress bar: a server that compresses them does not say. */
export const PYODIDE_BYTES = 12_143_442;

/** The name that one of these files has on a website. Many static hosts give `.mjs` a type that browsers refuse. */
export const nameOnTheWeb = (name: string): string => name.replace(/\.mjs$/, ".js");
