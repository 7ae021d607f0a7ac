// The names, numbers and conditions that a student's files use. Edits are made of these, and of nobody else's code.
import type { SyntaxNode, Tree } from "@lezer/common";
import { childrenOf, definitionsAround, textOf } from "../../syntax/tree.ts";
import { binaryParts } from "../operators.ts";

/** How a name is used where it stands. A `label` is a keyword argument. */
export type Role = "read" | "write" | "parameter" | "definition" | "import" | "label";

/** How a `VariableName` or a `MemberExpression` is used. */
export function roleOf(node: SyntaxNode): Role {
  let [item, holder] = [node, node.parent];
  while (holder && /^(Tuple|Array|Parenthesized)Expression$/.test(holder.name))
    [item, holder] = [holder, holder.parent];
  const kind = holder?.name ?? "";
  const before = item.prevSibling?.name;
  if (!holder) return "read";
  if (kind === "FunctionDefinition" || kind === "ClassDefinition") return "definition";
  if (kind === "ImportStatement") return "import";
  if (kind === "ParamList") return before === "AssignOp" ? "read" : "parameter";
  if (before === "as" || kind === "ScopeStatement" || (kind === "NamedExpression" && !before)) return "write";
  if (kind === "ArgList" && item.nextSibling?.name === "AssignOp") return "label";
  if (kind === "AssignStatement")
    return item.from < (holder.getChildren("AssignOp").at(-1)?.from ?? holder.to) ? "write" : "read";
  if (!/^For|Comprehension|ArgList/.test(kind)) return "read";
  const keyword = childrenOf(holder).findLast(
    ({ from, name }) => from < item.from && /^(for|in)$/.test(name),
  );
  return keyword?.name === "for" ? "write" : "read";
}

/** What one function, or the top level of a file, binds and reads. */
export interface Scope {
  bound: Set<string>;
  read: Set<string>;
}

const newScope = (): Scope => ({ bound: new Set(), read: new Set() });

/** An attribute or a method, of whichever class. */
export interface Member {
  isMethod: boolean;
  /** The classes that give it a value. */
  owners: Set<string>;
  reads: number;
  writes: number;
}

/** One parsed file. */
export interface Parsed {
  source: string;
  tree: Tree;
}

/** What one file uses, and what the files beside it offer. */
export class Vocabulary {
  readonly top: Scope = newScope();
  /** The names that the file reads and that no function binds for itself. */
  readonly read = new Set<string>();
  /** How often each word stands in the files, comments included. */
  readonly counts = new Map<string, number>();
  /** What is indexed, measured, looped over or given text. */
  readonly #collections = new Set(["self"]);
  /** What is counted to, or compared by size. */
  readonly #amounts = new Set<string>();
  readonly functions = new Set<string>();
  readonly members = new Map<string, Member>();
  /** The other file that defines each top-level name. */
  readonly elsewhere = new Map<string, string>();
  readonly files: string[];
  readonly strings = new Set<string>();
  /** What values are held to be below. */
  readonly limits = new Set<string>();
  readonly #scopes = new Map<number, Scope>();

  constructor(file: string, all: ReadonlyMap<string, Parsed>) {
    this.files = [...all.keys()];
    for (const [path, { source, tree }] of all) {
      tree.iterate({ enter: ({ node }) => this.#note(node, source, path === file ? undefined : path) });
      for (const word of source.match(/\w+/g) ?? []) this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    }
    for (const { read, bound } of this.#scopes.values())
      for (const name of read) if (!bound.has(name)) this.read.add(name);
    // `battleship.Ship` in another file is no attribute that waits for a value.
    for (const name of this.functions) {
      const isUsedHere = all.get(file)?.source.includes(`.${name}`);
      if (this.members.get(name)?.writes === 0 && !isUsedHere) this.members.delete(name);
    }
    for (const name of this.top.read) this.read.add(name);
    const uses = /(\w+)(?:\[|\.\w| \+?= (?:["'[{]|set\())|(?:\blen\(|\bin |, \w+ = )[\w.]*?(\w+)(?:[):]|$)/gm;
    for (const [, first, second] of all.get(file)?.source.matchAll(uses) ?? [])
      this.#collections.add(first ?? second ?? "");
    const sums = /(\w+) *(?:[<>]=?|[-+]=? *\d|in range)|(?:range\(|[<>]=? *)[\w.]*?(\w+)\b(?![.[(])/g;
    for (const [, first, second] of all.get(file)?.source.matchAll(sums) ?? [])
      this.#amounts.add(first ?? second ?? "");
  }

  /** From 0 to 1, how well one name could stand for another, going by how each is used. */
  likeness(name: string, other: string): number {
    const sortOf = (one: string): number => Number(this.isNoNumber(one)) - Number(this.#amounts.has(one));
    return [1, 0.6, 0.15][Math.abs(sortOf(name) - sortOf(other))] ?? 1;
  }

  /** Whether some code is, by the look of it or by how its name is used, text, a collection or an object. */
  isNoNumber(code: string): boolean {
    return (
      /["']|^str\(/.test(code) ||
      this.#collections.has(/\w+$/.exec(code.includes(" ") ? "" : code)?.[0] ?? "")
    );
  }

  /** The scopes of the functions around a node, innermost first. */
  scopesOf(node: SyntaxNode): Scope[] {
    const around = node.parent ? definitionsAround(node.parent) : [];
    const isOwnName = node.parent?.name === "FunctionDefinition";
    return around
      .slice(0, isOwnName ? -1 : undefined)
      .filter(({ name }) => name === "FunctionDefinition")
      .reverse()
      .map(({ from }) => {
        const scope = this.#scopes.get(from) ?? newScope();
        this.#scopes.set(from, scope);
        return scope;
      });
  }

  /** The variables that a node can use: those of its functions, or else of the top level. */
  localsOf(node: SyntaxNode): string[] {
    const scopes = this.scopesOf(node);
    return scopes.length > 0 ? scopes.flatMap(({ bound }) => [...bound]) : this.constants;
  }

  /** The top-level names that are no functions or classes. */
  get constants(): string[] {
    return [...this.top.bound].filter(
      (name) => !this.functions.has(name) && !/^[A-Z][a-z]|^random$/.test(name),
    );
  }

  /** `self.` and each attribute that the class around a node gives a value. */
  fieldsOf(node: SyntaxNode, source: string): string[] {
    const owner = ownerOf(node, source);
    const fields = [...this.members].filter(
      ([, { isMethod, owners }]) => !isMethod && owner && owners.has(owner),
    );
    return fields.map(([name]) => `self.${name}`);
  }

  #member(name: string): Member {
    const member = this.members.get(name) ?? {
      isMethod: false,
      owners: new Set<string>(),
      reads: 0,
      writes: 0,
    };
    this.members.set(name, member);
    return member;
  }

  #note(node: SyntaxNode, source: string, other: string | undefined): void {
    if (node.name === "PropertyName" && node.parent) {
      const member = this.#member(textOf(node, source));
      if (roleOf(node.parent) !== "write") member.reads += 1;
      else {
        member.writes += 1;
        if (textOf(node.parent, source).startsWith("self.")) member.owners.add(ownerOf(node, source) ?? "");
      }
    } else if (node.name === "VariableName") this.#noteName(node, source, other);
    else if (other !== undefined) return;
    else if (node.name === "String" && node.to - node.from < 16) this.strings.add(textOf(node, source));
    else if (node.name === "BinaryExpression") {
      const { operator, right } = binaryParts(node, source) ?? {};
      if (right && /^(<|>=)$/.test(operator?.text ?? "") && textOf(right, source) !== "0")
        this.limits.add(textOf(right, source));
    }
  }

  #noteName(node: SyntaxNode, source: string, other: string | undefined): void {
    const [name, role] = [textOf(node, source), roleOf(node)];
    if (role === "label" || (role === "import" && isModulePart(node))) return;
    const [scope = this.top] = this.scopesOf(node);
    if (role === "read") {
      if (other === undefined) scope.read.add(name);
      return;
    }
    const holder = definitionsAround(node).at(role === "definition" ? -2 : -1);
    if (holder?.name === "ClassDefinition") {
      const member = this.#member(name);
      member.writes += 1;
      member.isMethod ||= role === "definition";
      member.owners.add(textOf(holder.getChild("VariableName") ?? holder, source));
      return;
    }
    if (role === "definition") this.functions.add(name);
    if (other === undefined) scope.bound.add(name);
    else if (!holder && role !== "import") this.elsewhere.set(name, other);
  }
}

/** The loops around a node, innermost first. */
export function loopsAround({ parent }: SyntaxNode): SyntaxNode[] {
  if (!parent) return [];
  return /^(For|While)Statement$/.test(parent.name) ? [parent, ...loopsAround(parent)] : loopsAround(parent);
}

/** Whether a name in an import is part of `from a.b`, which binds nothing. */
export const isModulePart = (node: SyntaxNode): boolean =>
  node.parent?.firstChild?.name === "from" && node.from < (node.parent.getChild("import")?.from ?? 0);

/** The name of the class around a node. */
export function ownerOf(node: SyntaxNode, source: string): string | undefined {
  const owner = definitionsAround(node).findLast(({ name }) => name === "ClassDefinition");
  const name = owner?.getChild("VariableName");
  return name ? textOf(name, source) : undefined;
}
