import { join, normalize } from "pathe";

const SCRIPT_EXTENSION = /\.[cm]?[jt]s$/;
const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json"];

/** A path without the extension of a script. */
export const stemOf = (path: string): string => path.replace(SCRIPT_EXTENSION, "");

/** The file that an import means, whether it gives the extension, leaves it out, or says `.js` for `.ts`. */
export function findModule(path: string, paths: readonly string[]): string | undefined {
  const stems = [stemOf(path), join(path, "index")];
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
    this.pathname = normalize(
      (path.startsWith("/") ? path : pathOf(base).replace(/[^/]*$/, "") + path).replace(/\/\.\.?$/, "$&/"),
    );
    this.href = `file://${this.pathname}`;
  }

  toString(): string {
    return this.href;
  }
}
