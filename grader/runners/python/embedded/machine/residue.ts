// Python's memory is put back between submissions, but Emscripten keeps some state in JavaScript.
// An instance in which any of that has changed serves nobody else.
import { type Emscripten, type FileNode, SCRATCH, STANDARD_STREAMS, type SystemCall } from "./emscripten.ts";

/** Calls that change nothing outside Python's memory, its open files, and the files that `filesOf` describes. */
const TRACELESS = new RegExp(
  `^(${[
    "fd_(close|fdstat_get|pread|read|seek|sync|write)",
    "__syscall_(chdir|faccessat|fadvise64|fchdir|fcntl64|fdatasync|[fl]?stat64|f?statfs64|f?truncate64|getcwd)",
    "__syscall_(getdents64|getuid32_js|mkdirat|newfstatat|openat|readlinkat|renameat|rmdir|symlinkat|unlinkat)",
    "_(gmtime|localtime|mktime|timegm|tzset)_js|clock_(res|time)_get|environ_(sizes_)?get|random_get",
    "emscripten_(date_now|get_heap_max|get_now|resize_heap)|_emscripten_get_progname",
    "_Py_CheckEmscriptenSignals_Helper|_Py_emscripten_runtime|_PyEM_TrampolineCall_JS|exit|proc_exit|_abort_js",
  ].join("|")})$`,
);
const TCGETS = 0x5401;
const TIOCGWINSZ = 0x5413;
const FIOCLEX = 0x5451;

/** Watches one instance. */
export class Residue {
  private isMarked = false;
  private files = "";
  private nextInode = 0;

  /** `call`, made to leave a mark unless it is known to leave no trace. */
  watched(name: string, call: SystemCall): SystemCall {
    if (TRACELESS.test(name)) return call;
    return (...args) => {
      this.isMarked ||= name !== "__syscall_ioctl" || ![TCGETS, TIOCGWINSZ, FIOCLEX].includes(args[1] ?? 0);
      return call(...args);
    };
  }

  /** Takes the instance as it is now to be clean. */
  settle({ FS }: Emscripten): void {
    [this.isMarked, this.files, this.nextInode] = [false, filesOf(FS), FS.nextInode];
  }

  /** Whether the instance is as it was. If so, the numbering of its files starts again. */
  clear({ FS }: Emscripten): boolean {
    if (this.isMarked || filesOf(FS) !== this.files) return false;
    FS.nextInode = this.nextInode;
    return true;
  }
}

/** All that can be seen of the standard streams, and of the files outside the scratch folder. */
function filesOf({ root, streams }: Emscripten["FS"]): string {
  const describe = (node: FileNode): unknown => {
    const { id, name, mode, atime, mtime, ctime, usedBytes, mounted, contents } = node;
    const inner = mounted && `/${name}` !== SCRATCH ? [mounted.root] : [];
    const isFolder = usedBytes === undefined && contents !== undefined;
    const parts = [...inner, ...(isFolder ? Object.values(contents) : [])];
    return [id, name, mode, atime, mtime, ctime, usedBytes, parts.map(describe)];
  };
  const standard = streams.slice(0, STANDARD_STREAMS).map((it) => [it?.node.id, it?.flags, it?.position]);
  return JSON.stringify([describe(root), standard]);
}
