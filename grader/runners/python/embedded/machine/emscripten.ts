// Pyodide's own loader also builds a bridge from Python to JavaScript. Starting its Emscripten module directly
// leaves that bridge out, and makes the whole state of Python one block of memory.
import { EMBEDDED_MINOR } from "../pyodide-names.ts";

/** A function that the WebAssembly module imports. */
export type SystemCall = ((...args: number[]) => unknown) & { sig?: string };

/** A file or folder in memory. */
export interface FileNode {
  id: number;
  name: string;
  mode: number;
  atime: number;
  mtime: number;
  ctime: number;
  /** Only a file has this. */
  usedBytes?: number;
  contents?: Record<string, FileNode>;
  mounted?: { root: FileNode };
}

/** The parts of Pyodide's Emscripten module that are used here. */
export interface Emscripten {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  wasmTable: WebAssembly.Table;
  ENV: Record<string, string>;
  FS: {
    root: FileNode;
    nextInode: number;
    ignorePermissions: boolean;
    streams: ({ node: FileNode; flags: number; position: number } | null)[];
    mkdirTree(path: string): void;
    rmdir(path: string): void;
    symlink(target: string, path: string): void;
    writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
    chmod(path: string, mode: number): void;
    close(stream: object): void;
    chdir(path: string): void;
    filesystems: { MEMFS: object };
    mount(type: object, options: object, path: string): void;
    unmount(path: string): void;
  };
}

/** The parts of Python's C API, and of Emscripten's, that are used here. */
export interface Exports {
  Py_EMSCRIPTEN_SIGNAL_HANDLING: WebAssembly.Global;
  _Py_emscripten_signal_clock: WebAssembly.Global;
  PyRun_SimpleString(source: number): number;
  PyObject_CallNoArgs(callable: number): number;
  PyGILState_Ensure(): number;
  PyThreadState_Get(): number;
  PyUnstable_ThreadState_SetStackProtection(thread: number, lowest: number, bytes: number): number;
  malloc(bytes: number): number;
  sbrk(increment: number): number;
  emscripten_stack_get_end(): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
}

/** Pyodide's three files, loaded, and the time zones that its library lacks. */
export interface Pyodide {
  create(settings: object): Promise<Emscripten>;
  wasm: WebAssembly.Module;
  stdlib: Uint8Array;
  zones: Uint8Array;
}

/** A running module. */
export interface Instance {
  module: Emscripten;
  exports: Exports;
}

/** Where a submission's files are laid out, in a file system that exists only in memory. */
export const SCRATCH = "/submission";

/** How many descriptors are open from the start. */
export const STANDARD_STREAMS = 3;

const LIBRARY = `/lib/python3${EMBEDDED_MINOR}.zip`;
const ZONES = "/lib/zones.json";
const READ_ONLY = 0o555;

function prepare({ FS, ENV }: Emscripten, { stdlib, zones }: Pyodide): void {
  FS.mkdirTree(SCRATCH);
  FS.mount(FS.filesystems.MEMFS, {}, SCRATCH);
  FS.mkdirTree(`/lib/python3.${EMBEDDED_MINOR}/lib-dynload`);
  FS.writeFile(LIBRARY, new Uint8Array(stdlib), { canOwn: true });
  FS.writeFile(ZONES, new Uint8Array(zones), { canOwn: true });
  FS.rmdir("/tmp");
  FS.symlink(SCRATCH, "/tmp");
  for (const path of [LIBRARY, ZONES, "/lib", "/", "/home"]) FS.chmod(path, READ_ONLY);
  Object.assign(ENV, {
    PYTHONHASHSEED: "0",
    PYTHONUTF8: "1",
    LANG: "C.UTF-8",
    HOME: SCRATCH,
    TMPDIR: SCRATCH,
  });
}

/** Writes files under `/packages`, where Python can only read them. */
export function layOutPackages(
  { FS }: Emscripten,
  files: readonly [path: string, bytes: Uint8Array][],
): void {
  FS.ignorePermissions = true;
  for (const [path, bytes] of files) {
    const parts = ["", "packages", ...path.split("/")];
    FS.mkdirTree(parts.slice(0, -1).join("/"));
    FS.writeFile(parts.join("/"), new Uint8Array(bytes), { canOwn: true });
    for (let end = 2; end <= parts.length; end++) FS.chmod(parts.slice(0, end).join("/"), READ_ONLY);
  }
  FS.ignorePermissions = false;
}

/** No library is ever linked in, so Emscripten is spared finding an address for each of 8,000 symbols. */
function unlinked(
  { exports }: WebAssembly.Instance,
  wasm: WebAssembly.Module,
  imports: WebAssembly.Imports,
): object {
  const used = Object.entries(exports).filter(
    ([name, it]) => typeof it !== "function" || !/^(_?Py|_Z)/.test(name),
  );
  const addresses = imports["GOT.func"] as Record<string, WebAssembly.Global>;
  for (const name of [...WebAssembly.Module.imports(wasm).map((it) => it.name), ...used.map(([it]) => it)])
    (addresses[name] as WebAssembly.Global).value = 0;
  return { exports: Object.fromEntries(used) };
}

/** Instantiates Pyodide after `restrict` has changed what it imports. Python starts only if `shouldBoot`. */
export async function instantiate(
  pyodide: Pyodide,
  restrict: (calls: Record<string, SystemCall>, memory: () => Emscripten) => void,
  shouldBoot: boolean,
): Promise<Instance> {
  const { create, wasm } = pyodide;
  let exports: unknown;
  let memory: Emscripten;
  // It may come from another realm, and Emscripten tests it with `instanceof`.
  Object.setPrototypeOf(wasm, WebAssembly.Module.prototype);
  const module = await new Promise<Emscripten>((resolve, reject) => {
    create({
      API: { runtimeEnv: {}, config: {} },
      arguments: ["-S", "-B"],
      noInitialRun: !shouldBoot,
      preRun: [
        (starting: Emscripten) => {
          memory = starting;
          prepare(starting, pyodide);
        },
      ],
      stdin: () => null,
      stdout: () => {},
      stderr: () => {},
      instantiateWasm(imports: WebAssembly.Imports, receive: (...made: unknown[]) => void) {
        restrict(imports.env as Record<string, SystemCall>, () => memory);
        WebAssembly.instantiate(wasm, imports)
          .then((instance) => {
            exports = instance.exports;
            receive(unlinked(instance, wasm, imports), wasm);
          })
          .catch(reject);
      },
    }).then(resolve, reject);
  });
  return { module, exports: exports as Exports };
}
