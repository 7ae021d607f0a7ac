const SCRIPT_EXTENSION = /\.[cm]?[jt]s$/;
const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

/** A path with `.` and `..` worked out. */
export function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

/** A path without its last part. */
export const folderOf = (path: string): string => normalize(`${path}/..`);

/** A path without the extension of a script. */
export const stemOf = (path: string): string => path.replace(SCRIPT_EXTENSION, "");

/** The file that an import means, whether it gives the extension, leaves it out, or says `.js` for `.ts`. */
export function findModule(path: string, paths: readonly string[]): string | undefined {
  const stems = [stemOf(path), normalize(`./${path}/index`)];
  const candidates = [path, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))];
  return candidates.find((candidate) => paths.includes(candidate) && !candidate.endsWith(".py"));
}

/** The path that a path or a file's URL names. */
export const pathOf = (file: unknown): string => String(file).replace(/^file:\/\//, "");

/** Enough of `URL` for a module to find itself and the files beside it: `new URL("./a.json", import.meta.url)`. */
export class FileUrl {
  readonly pathname: string;
  readonly href: string;

  constructor(url: unknown, base: unknown = "/") {
    const path = pathOf(url);
    const whole = path.startsWith("/") ? path : pathOf(base).replace(/[^/]*$/, "") + path;
    const isFolder = /\/\.{0,2}$/.test(whole);
    this.pathname = normalize(whole).replace(/\/?$/, isFolder ? "/" : "");
    this.href = `file://${this.pathname}`;
  }

  toString(): string {
    return this.href;
  }
}
