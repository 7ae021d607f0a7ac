import vm from "node:vm";
import { type Transform, transform } from "sucrase";
import { splitExports, topLevelNames } from "./declarations.ts";
import { MODULE_PARAMETERS, ROOT, type Unparsable } from "./realm/host.ts";

function toCommonJs(path: string, source: string): string {
  if (path.endsWith(".json")) return `module.exports = JSON.parse(${JSON.stringify(source)});`;
  const isScript = /\.c?js$/.test(path) && !/^\s*(import|export)\b/m.test(source);
  const transformed = (code: string, step: Transform): string =>
    transform(code, { transforms: [step], disableESTransforms: true }).code;
  const written = source.replace(/^#!/, "//");
  const untyped = /\.[cm]?ts$/.test(path) ? transformed(written, "typescript") : written;
  const code = transformed(splitExports(untyped), "imports");
  // Sucrase makes every file strict, which a plain script is not.
  return (isScript ? code.replace(/^"use strict";/, "") : code).replaceAll(
    /\bimport\.meta\b/g,
    "__importMeta",
  );
}

/** A function's text. As in Python, cases see a module's top-level names whether or not it exports them. */
function wrap(code: string, keyword: string): string {
  const getters = [...topLevelNames(code)].map((name) => `${JSON.stringify(name)}: () => ${name}`).join();
  // The inner function lets a module declare its own `require` or `__dirname`.
  return `(function (${MODULE_PARAMETERS}) { return ${keyword} __topLevel() {${code}\n;__declare({${getters}});\n} })`;
}

function unparsable(error: unknown, path: string): Unparsable {
  const { message, loc, stack } = error as Error & { loc?: { line: number } };
  const line = loc?.line ?? Number(stack?.split("\n", 1)[0]?.slice(`${ROOT}${path}:`.length));
  return { message: message.replace(/ \(\d+:\d+\)$/, ""), line: line || 1 };
}

/** A student's file as a script whose value is a CommonJS module function. Every line stays where it was. */
export function compileModule(path: string, source: string): vm.Script | Unparsable {
  try {
    const code = toCommonJs(path, source);
    const compile = (keyword: string): vm.Script =>
      new vm.Script(wrap(code, keyword), { filename: ROOT + path });
    try {
      return compile("function");
    } catch {
      // It may have an `await` at the top level.
      return compile("async function");
    }
  } catch (error) {
    return unparsable(error, path);
  }
}
