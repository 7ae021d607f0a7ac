import type { SyntaxNode } from "@lezer/common";
import { childrenOf, nodesNamed, textOf } from "./tree.ts";

/** One name that an import statement binds. */
export interface Imported {
  /** All of what is asked for, with any leading dots: `os.path`, `.helpers.load`, `shop.*`. */
  dotted: string;
  /** Its name after `as`. */
  alias?: string;
}

/** What a file imports, at any depth. */
export function importsIn(root: SyntaxNode, source: string): Imported[] {
  return nodesNamed(root, new Set(["ImportStatement"])).flatMap((statement) => {
    const words = childrenOf(statement)
      .flatMap((node) => (node.name === "importList" ? childrenOf(node) : node))
      .map((node) => textOf(node, source))
      .filter((word) => word !== "(" && word !== ")");
    const start = words.indexOf("import");
    const from = words.slice(1, start).join("").replace(/[^.]$/, "$&.");
    const items = words
      .slice(start + 1)
      .join(" ")
      .split(",");
    return items.flatMap((item) => {
      const [name, alias] = item.split(" as ").map((part) => part.replaceAll(" ", ""));
      return name ? { dotted: from + name, alias } : [];
    });
  });
}
