// Node's modules as student code sees them. Importing one never fails, since a game behind a main guard may need it.
import { format, inspect } from "node-inspect-extracted";
import * as paths from "pathe";
import { isDeepStrictEqual } from "./assert-module.ts";
import { ROOT } from "./host.ts";
import { FileUrl, pathOf } from "./paths.ts";
import { driverError } from "./raised.ts";
import type { Realm } from "./realm.ts";
import { chunkText } from "./streams.ts";

const BARE_NAMES =
  /^(assert|buffer|child_process|console|crypto|dgram|dns|events|fs|http2?|https|module|net|os|path|perf_hooks|process|readline|stream|timers|tls|tty|url|util|v8|vm|worker_threads)(\/|$)/;

type Read = (path: string) => string | undefined;
type Require = (specifier: string) => unknown;

const resolve = (...parts: string[]): string => paths.resolve(ROOT, ...parts);

function fileSystem({ recorder }: Realm, read: Read): object {
  const contents = (file: unknown): string | undefined => {
    const path = resolve(pathOf(file));
    return path.startsWith(ROOT) ? read(path.slice(ROOT.length)) : undefined;
  };
  return {
    existsSync: (path: string) => contents(path) !== undefined,
    realpathSync: (path: string) => resolve(path),
    readSync: () => recorder.stop("input", "fs.readSync()"),
    readFileSync(path: string | number): string {
      if (typeof path === "number" || path === "/dev/stdin") recorder.stop("input", "fs.readFileSync()");
      const text = contents(path);
      if (text !== undefined) return text;
      throw driverError({ type: "Error", message: `ENOENT: no such file or directory, open '${path}'` });
    },
    writeSync: (descriptor: number, chunk: unknown) =>
      recorder.print(descriptor === 1 ? chunkText(chunk) : ""),
  };
}

function workingMembers(name: string, realm: Realm, read: Read, require: Require): object {
  const { recorder, global } = realm;
  const input = (): never => recorder.stop("input", "readline");
  const randomInt = (first: number, second?: number): number => {
    const [least, beyond] = second === undefined ? [0, first] : [first, second];
    return least + Math.floor(global.Math.random() * (beyond - least));
  };
  const reader = {
    question: input,
    on: input,
    once: input,
    prompt: input,
    [Symbol.asyncIterator]: input,
    close: () => {},
  };
  const modules: Record<string, object> = {
    crypto: { randomInt },
    fs: fileSystem(realm, read),
    module: { createRequire: () => require },
    os: { EOL: "\n" },
    path: { ...paths, resolve },
    readline: { createInterface: () => reader },
    "readline/promises": { createInterface: () => reader },
    url: {
      URL: FileUrl,
      fileURLToPath: pathOf,
      pathToFileURL: (path: string) => new FileUrl(resolve(path)),
    },
    util: { format, inspect, isDeepStrictEqual },
  };
  return modules[name] ?? {};
}

/** The module of Node's that a specifier names, if it names one. What is not on offer throws when it is called. */
export function nodeModule(specifier: string, realm: Realm, read: Read, require: Require): unknown {
  if (!specifier.startsWith("node:") && !BARE_NAMES.test(specifier)) return undefined;
  const name = specifier.replace(/^node:/, "");
  if (name === "assert") return realm.assert();
  if (name === "assert/strict") return Reflect.get(realm.assert(), "strict");
  if (name === "process" || name === "console") return realm.global[name];
  const module: object = new Proxy(workingMembers(name, realm, read, require), {
    get(members, key) {
      if (key === "__esModule") return true;
      if (key === "default") return module;
      if (key in members || typeof key === "symbol" || key === "then") return Reflect.get(members, key);
      return function unavailable(): never {
        throw driverError({
          type: "Error",
          message: `${name}.${key} is not available while your code is graded`,
        });
      };
    },
  });
  return module;
}
