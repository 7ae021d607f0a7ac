import type { PolicyRule } from "../model/assignment.ts";
import type { Definition, Inventory } from "../model/inventory.ts";
import { groupBy } from "../support/group-by.ts";

/** One place where a file goes against a rule that a policy may have. */
export interface Breach {
  rule: PolicyRule;
  name: string;
  line: number;
  /** The code may be innocent, so it can only be marked for review. */
  isUnsure?: boolean;
}

/** One Python file. */
export interface Module extends Inventory {
  path: string;
}

/** `add_ship` of `Board.add_ship`. */
export const lastPart = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);

/** The graded files, and those that they import, directly or not. */
export class Program {
  readonly modules: Module[] = [];
  readonly #inventories: ReadonlyMap<string, Inventory>;
  readonly #definitions: Map<string, Definition[]>;

  constructor(starts: readonly string[], inventories: ReadonlyMap<string, Inventory>) {
    this.#inventories = inventories;
    const paths = new Set(starts);
    // A Set's iterator also visits what is added on the way.
    for (const path of paths) {
      const inventory = inventories.get(path);
      if (!inventory) continue;
      this.modules.push({ ...inventory, path });
      for (const loaded of inventory.imports.flatMap(({ loads }) => this.#filesLoadedBy(loads, path)))
        paths.add(loaded);
    }
    const definitions = this.modules.flatMap((module) => module.definitions);
    this.#definitions = groupBy(definitions, ({ name }) => lastPart(name));
  }

  /** The functions, methods and classes of a name, wherever they stand. */
  named(name: string): Definition[] {
    return this.#definitions.get(name) ?? [];
  }

  /** Whether a dotted name that a module imports leads into the student's files or the provided ones. */
  isOwn(dotted: string, importer: Module): boolean {
    return dotted.startsWith(".") || this.#filesLoadedBy(dotted, importer.path).length > 0;
  }

  #filesLoadedBy(dotted: string, importer: string): string[] {
    const dots = /^\.*/.exec(dotted)?.[0].length ?? 0;
    const folders = importer.split("/").slice(0, -1);
    const parts = dotted.slice(dots).split(".");
    const bases = dots > 0 ? [folders.slice(0, folders.length - dots + 1)] : [[], folders];
    return bases
      .flatMap((base) => parts.map((_, index) => [...base, ...parts.slice(0, index + 1)].join("/")))
      .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`])
      .filter((path) => this.#inventories.has(path));
  }
}
