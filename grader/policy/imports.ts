import type { Files } from "../support/files.ts";
import { childrenOf, nodesNamed } from "../support/python-syntax.ts";
import type { PythonFile } from "./python-file.ts";

/** One name that an import statement binds. */
export interface Import {
  /** The name in the importing file, or `*`. */
  local: string;
  /** What that name stands for: `random`, `random.choice`, `.shot.Outcome`. */
  target: string;
  /** The dotted name that is loaded. It is longer than `target` for `import os.path`. */
  loads: string;
}

const IMPORT_NODE = new Set(["ImportStatement"]);

/** Every import in a file, at any depth. */
export function importsOf(file: PythonFile): Import[] {
  return nodesNamed(file.root, IMPORT_NODE).flatMap((statement) => {
    const words = childrenOf(statement).filter(({ name }) => !["(", ")"].includes(name));
    const text = words.map((word) => file.textOf(word)).join(" ");
    const [, from, list = ""] = /^(?:from (.*?) )?import (.*)$/.exec(text) ?? [];
    const module = from?.replaceAll(" ", "");
    return list.split(",").flatMap((item): Import[] => {
      const [name, alias] = item.split(" as ").map((part) => part.replaceAll(" ", ""));
      if (!name) return [];
      if (module === undefined) {
        const top = name.split(".")[0] ?? name;
        return [{ local: alias ?? top, target: alias ? name : top, loads: name }];
      }
      const target = module.endsWith(".") ? module + name : `${module}.${name}`;
      return [{ local: alias ?? name, target, loads: target }];
    });
  });
}

/** The paths among `files` that loading a dotted name runs, for the file at `importer`. */
export function filesLoadedBy(dotted: string, importer: string, files: Pick<Files, "has">): string[] {
  const dots = /^\.*/.exec(dotted)?.[0].length ?? 0;
  const folders = importer.split("/").slice(0, -1);
  const parts = dotted.slice(dots).split(".");
  const bases = dots > 0 ? [folders.slice(0, folders.length - dots + 1)] : [[], folders];
  return bases
    .flatMap((base) => parts.map((_, index) => [...base, ...parts.slice(0, index + 1)].join("/")))
    .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`])
    .filter((path) => files.has(path));
}
