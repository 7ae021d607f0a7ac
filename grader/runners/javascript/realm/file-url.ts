import { normalize } from "./paths.ts";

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
