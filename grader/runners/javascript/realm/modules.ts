import { basename, dirname as folderOf, join } from "pathe";
import { guarded, type Host, ROOT, type Setting, type Unparsable } from "./host.ts";
import { nodeModule } from "./node-modules.ts";
import { findModule, stemOf } from "./paths.ts";
import { providedNames } from "./provided-names.ts";
import { driverError } from "./raised.ts";
import type { Realm } from "./realm.ts";

type Names = [name: string, read: () => unknown][];

interface Module {
  exports: Record<string, unknown>;
  declared?: Record<string, () => unknown>;
}

/** The names in what a module exports: its members, or its own name if it is a class or function. */
function namesIn(exported: unknown): Names {
  if (typeof exported === "function") return [[exported.name, () => exported]];
  const members = Object(exported);
  return Object.keys(members).map((name) => [name, () => members[name]]);
}

/** The modules of one fresh job, each run at most once. */
export class Modules {
  private readonly host: Host;
  private readonly setting: Setting;
  private readonly realm: Realm;
  private readonly loaded = new Map<string, Module>();
  private readonly rejections: unknown[] = [];

  constructor(host: Host, setting: Setting, realm: Realm) {
    this.host = host;
    this.setting = setting;
    this.realm = realm;
  }

  /** Runs a file, and gives what it declares and exports. */
  topLevelNames(path: string): Names {
    const module = this.load(path);
    guarded(() => this.host.settlePromises());
    if (this.rejections.length > 0) throw this.rejections[0];
    const { exports, declared = {} } = module;
    const names = [...Object.entries(declared), ...namesIn(exports?.default), ...namesIn(exports)];
    return names.filter(([name]) => name !== "default" && !name.startsWith("_"));
  }

  private load(path: string): Module {
    const known = this.loaded.get(path);
    if (known) return known;
    const instantiated = guarded(() => this.host.instantiate(path));
    if (typeof instantiated === "string") {
      const { message, line }: Unparsable = JSON.parse(instantiated);
      throw driverError({ type: "SyntaxError", message, frames: [{ file: path, line }] });
    }
    const module: Module = { exports: this.realm.dict([]) as Module["exports"] };
    this.loaded.set(path, module);
    const [filename, dirname] = [ROOT + path, folderOf(ROOT + path)];
    const require = (specifier: unknown): unknown => this.require(String(specifier), path);
    const meta = { url: `file://${filename}`, filename, dirname, main: false };
    const declare = (declared: Module["declared"]): unknown => Object.assign(module, { declared });
    const body = instantiated(module.exports, require, module, filename, dirname, meta, declare);
    this.realm.onRejection(Reflect.apply(body as () => unknown, module.exports, []), (error) =>
      this.rejections.push(error),
    );
    return module;
  }

  private require(specifier: string, from: string): unknown {
    const { paths, imports } = this.setting;
    if (!/^\.{0,2}\/|^\.{1,2}$/.test(specifier)) {
      const read = (path: string): string | undefined =>
        paths.includes(path) ? guarded(() => this.host.read(path)) : undefined;
      const builtIn = nodeModule(specifier, this.realm, read, (inner) => this.require(inner, from));
      if (builtIn) return builtIn;
      const message = `Cannot find package '${specifier}'. Only your own files and Node's modules can be imported.`;
      throw driverError({ type: "ModuleNotFoundError", message });
    }
    const wanted = specifier.startsWith(ROOT) ? specifier.slice(ROOT.length) : join(from, "..", specifier);
    const path = findModule(wanted, paths);
    const own = path === undefined ? undefined : this.load(path).exports;
    const provided = Object.entries(imports).find(
      ([file]) => basename(file) === `${basename(stemOf(wanted))}.py`,
    );
    // As in Python, the provided names win over the student's own copy of that file.
    if (provided) return { ...own, ...Object.fromEntries(providedNames(provided[1])) };
    if (path !== undefined) return own;
    throw driverError({ type: "ModuleNotFoundError", message: `Cannot find module '${specifier}'` });
  }
}
