// WebAssembly reaches nothing but what it imports, so this list is the whole of what student code can do.
import { type Emscripten, STANDARD_STREAMS, type SystemCall } from "./emscripten.ts";

/** Files in memory, clocks, memory, and Python's own bookkeeping. */
const ALLOWED = new RegExp(
  `^(${[
    "fd_(fdstat_get|pread|seek|sync)",
    "__syscall_(chdir|dup3?|faccessat|fadvise64|fchdir|fcntl64|fdatasync|[fl]?stat64|f?statfs64|f?truncate64)",
    "__syscall_(getcwd|getdents64|getuid32_js|ioctl|newfstatat|openat|pipe|poll|readlinkat|renameat)",
    "__syscall_(rmdir|symlinkat|umask_js|unlinkat|utimensat)",
    "_(gmtime|localtime|mktime|timegm|tzset|mmap|msync|munmap)_js",
    "clock_(res|time)_get|environ_(sizes_)?get|random_get|__call_sighandler",
    "emscripten_(date_now|get_heap_max|get_now|resize_heap|runtime_keepalive_push|runtime_keepalive_pop)",
    // Enough for `import ctypes`, but not for a call through it.
    "ffi_(closure_alloc|closure_free|prep_closure_loc)_js",
    "_emscripten_(get_progname|runtime_keepalive_clear)|_Py_emscripten_runtime",
  ].join("|")})$`,
);

const EPERM = 63;
const EAI_FAIL = -4;

/** What an ordinary program may try, and is then told that it may not. */
const REFUSED: [RegExp, unknown][] = [
  // Copying a file sets its mode. That succeeds, and changes nothing.
  [/^__syscall_f?chmod(at2?)?$/, 0],
  [/^(__syscall_\w+|_emscripten_system|_setitimer_js)$/, -EPERM],
  [/^fd_pwrite$/, EPERM],
  [/^get(addr|name)info$/, EAI_FAIL],
  [/^(_dlopen_js|_dlsym_js|_emscripten_lookup_name|getprotobyname)$/, 0],
  // Pyodide asks these first whether a descriptor is one of its own sockets.
  [/^_maybe_\w+_async$/, null],
  [/^_try_(fcntl64|shutdown)$/, 0],
  // The bridge makes a table as the module starts, and nothing here ever uses it.
  [/^__hiwire_deduplicate_new$/, null],
];

/** Calls that are changed so that no case can leave the files in a state that the next cannot use. */
export function tidyFileCalls({
  __syscall_mkdirat,
  fd_close,
}: Record<string, SystemCall>): Record<string, SystemCall> {
  return {
    __syscall_mkdirat: (parent, path) => __syscall_mkdirat?.(parent, path, 0o777),
    fd_close: (descriptor) => (descriptor < STANDARD_STREAMS ? 0 : fd_close?.(descriptor)),
  };
}

/** Before Node 22, Python calls each built-in through JavaScript, and to find it in the table takes longest. */
export function builtInCaller(memory: () => Emscripten): SystemCall {
  let functions: SystemCall[] | undefined;
  return (index, first, second, third) => {
    functions ??= new Array(memory().wasmTable.length);
    functions[index] ??= memory().wasmTable.get(index);
    return (functions[index] as SystemCall)(first, second, third);
  };
}

/** Replaces every import that is not allowed: with one of `own`, with a refusal, or else with `forbidden`. */
export function restrictCalls(
  calls: Record<string, SystemCall>,
  own: Record<string, SystemCall>,
  forbidden: (name: string) => never,
  watched: (name: string, call: SystemCall) => SystemCall,
): void {
  for (const [name, call] of Object.entries(calls)) {
    const allowed = own[name] ?? (ALLOWED.test(name) ? call : undefined);
    const refusal = allowed ? undefined : REFUSED.find(([pattern]) => pattern.test(name));
    const replacement = allowed ? watched(name, allowed) : refusal ? () => refusal[1] : () => forbidden(name);
    calls[name] = Object.assign(replacement, { sig: call?.sig });
  }
}
