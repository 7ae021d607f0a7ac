// A file of tests as the parts that a test can name.
import type { SyntaxNode } from "@lezer/common";
import { definedBy } from "./definitions.ts";
import { childrenOf, parsePython } from "./tree.ts";

/** A whole Python file, a statement in it, or a statement in one of its classes. */
export interface Part {
  path: string;
  /** The text of its whole file. */
  source: string;
  node: SyntaxNode;
  kind: "file" | "class" | "function" | "statement";
  /** What it defines or changes. A file's is its module's. */
  name?: string;
  owner?: Part;
}

/** The parts of a file, each before those in it. */
export function partsOf(path: string, source: string): Part[] {
  const within = (owner: Part, body: SyntaxNode): Part[] => [
    owner,
    ...childrenOf(body).flatMap((node) => {
      if (node.name === ":" || node.from === node.to) return [];
      const defined = definedBy(node, source);
      const isChange = /^(Assign|Update|Expression)Statement$/.test(node.name);
      const name = isChange
        ? /^[\p{L}_][\p{L}\d_]*/u.exec(source.slice(node.from, node.to))?.[0]
        : defined?.name;
      const kind = defined ? (defined.isClass ? "class" : "function") : "statement";
      const part: Part = { path, source, node, kind, name, owner };
      const inner = defined?.isClass && defined.node.getChild("Body");
      return inner ? within(part, inner) : part;
    }),
  ];
  const node = parsePython(source).topNode;
  return within({ path, source, node, kind: "file", name: path.replace(/^.*\/|\.[^./]*$/g, "") }, node);
}

/** The `def`s of a test such as `TestShop::test_price`. A class may inherit one from anywhere. */
export function definitionsOf<Some extends Part>(
  { path, id }: { path: string; id: string },
  parts: readonly Some[],
): Some[] {
  if (id === "") return parts.filter((part) => part.path === path);
  const idOf = ({ owner, name }: Part): string => (owner?.owner ? `${idOf(owner)}::${name}` : `${name}`);
  const namesakes = parts.filter(({ kind, name }) => kind === "function" && name === id.split("::").at(-1));
  const own = namesakes.filter((part) => part.path === path && idOf(part) === id);
  return own.length > 0 ? own : namesakes;
}

/** Whether a runner calls a part around each test, without the test naming it. */
export const isSetUp = ({ name = "", source, node }: Part): boolean =>
  /^(setUp|tearDown|asyncSetUp|setup|teardown)/.test(name) ||
  (node.name === "DecoratedStatement" && /\bautouse\b/.test(source.slice(node.from, node.lastChild?.from)));
