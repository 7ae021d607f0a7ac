// The code that a test can get to, followed by name through its own file and its helpers.
import type { SyntaxNode } from "@lezer/common";
import { definedBy } from "../../syntax/definitions.ts";
import { childrenOf, nodesNamed, textOf } from "../../syntax/tree.ts";
import type { PythonFile } from "./python-file.ts";

/** A function, or an assignment outside any function. */
export interface Piece {
  file: PythonFile;
  node: SyntaxNode;
}

const WORDS = new Set(["VariableName", "PropertyName"]);

/** The names and attributes in some code, in order. */
const wordsIn = ({ file, node }: Piece): string[] =>
  nodesNamed(node, WORDS).map((word) => textOf(word, file.text));

/** What a runner calls around a test, without the test naming it. */
const AROUND = /^(setUp|tearDown)(Class|Module)?$|^(setup|teardown)(_\w+)?$/;

export class Reach {
  readonly #byName = new Map<string, Piece[]>();
  readonly #around: Piece[] = [];

  /** The test's own file comes first. */
  constructor(files: readonly PythonFile[]) {
    for (const file of files) this.#index(file, file.root);
    for (const { dotted, alias } of files.flatMap(({ imports }) => imports))
      if (alias) for (const piece of this.#named(dotted.replace(/.*\./, ""))) this.#add(alias, piece);
  }

  #index(file: PythonFile, parent: SyntaxNode, owner?: string): void {
    for (const node of childrenOf(parent.getChild("Body") ?? parent)) {
      const [defined, piece] = [definedBy(node, file.text), { file, node }];
      if (defined?.isClass) this.#index(file, defined.node, defined.name);
      else if (defined) {
        this.#add(defined.name, piece);
        if (owner) this.#add(`${owner}::${defined.name}`, piece);
        if (AROUND.test(defined.name) || wordsIn(piece).includes("autouse")) this.#around.push(piece);
      } else if (node.name === "AssignStatement" && node.firstChild)
        this.#add(textOf(node.firstChild, file.text), piece);
    }
  }

  #add(name: string, piece: Piece): void {
    this.#byName.set(name, [...this.#named(name), piece]);
  }

  #named = (name: string): Piece[] => this.#byName.get(name) ?? [];

  /** The `def` of a test such as `TestShop::test_price`. One that other code makes has none. */
  definitionOf(id: string): Piece | undefined {
    const pieces = this.#byName.get(id) ?? this.#named(id.replace(/.*::/, ""));
    const own = pieces.filter(({ file }) => file === pieces[0]?.file).at(-1);
    return own?.node.name === "AssignStatement" ? undefined : own;
  }

  /** The functions whose names mark them as tests. */
  tests(): Piece[] {
    return [...this.#byName].flatMap(([name, pieces]) => (/^test\w*$/.test(name) ? pieces : []));
  }

  /** A test, and then all that it names, directly or not, and its set-up and tear-down. */
  from(test: Piece): Piece[] {
    const reached = new Set([test, ...this.#around]);
    for (const piece of reached)
      for (const named of new Set(wordsIn(piece).flatMap(this.#named))) reached.add(named);
    return [...reached];
  }
}
