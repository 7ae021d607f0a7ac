// A doctest's examples come from the course's own files, so that a student cannot edit them away.
import type { SyntaxNode } from "@lezer/common";
import { type Files, toText } from "../support/files.ts";
import { definitionsIn } from "../syntax/definitions.ts";
import { literalOrError } from "../syntax/statement.ts";
import { childrenOf, parsePython, textOf } from "../syntax/tree.ts";

/** The examples of each docstring that has some, by the dotted name of its owner. The module's own is "". */
export function doctestsIn(text: string): Map<string, string> {
  const source = text.replaceAll(/\r\n?/g, "\n");
  const found = new Map<string, string>();
  const visit = (node: SyntaxNode, path: readonly string[]): void => {
    const first = childrenOf(node.getChild("Body") ?? node).find(({ name }) => name !== ":");
    const docstring = first?.name === "ExpressionStatement" && literalOrError(textOf(first, source));
    // An example runs to the next blank line. The prose between may tell how the solution works.
    const examples = typeof docstring === "string" && docstring.match(/^[ \t]*>>>.*(?:\n.*\S.*)*/gm);
    if (examples) found.set(path.join("."), examples.join("\n\n"));
    if (node.name === "FunctionDefinition") return;
    for (const inner of definitionsIn(node, source)) visit(inner.node, [...path, inner.name]);
  };
  visit(parsePython(source).topNode, []);
  return found;
}

/** Every doctest of the files that a student hands in, by the name that a case gives it. The model solution's wins. */
export function doctestsOf(
  handedIn: readonly string[],
  files: Files,
): Map<string, { path: string; examples: string }> {
  return new Map(
    ["starter", "solution"].flatMap((folder) =>
      handedIn.flatMap((path) => {
        const module = path.replace(/\.py$/, "").replaceAll("/", ".");
        const found = doctestsIn(toText(files.get(`${folder}/${path}`) ?? new Uint8Array()));
        return [...found].map(
          ([name, examples]) => [name ? `${module}.${name}` : module, { path, examples }] as const,
        );
      }),
    ),
  );
}
