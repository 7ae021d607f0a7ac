// Reads the top-level declarations of JavaScript that has no types left in it.
import { type Pattern, type Program, parse } from "acorn";

// Modules and plain scripts alike.
const statementsOf = (code: string): Program["body"] =>
  parse(code, {
    ecmaVersion: "latest",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  }).body;

/** The names that a script declares outside every function and block. */
export function topLevelNames(code: string): Set<string> {
  const declared = statementsOf(code).flatMap((statement) => {
    if (statement.type === "VariableDeclaration") return statement.declarations.map(({ id }) => id);
    return statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration"
      ? [statement.id]
      : [];
  });
  return new Set(declared.flatMap(namesIn));
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

/** Rewrites `export const a = 1, b = 2` as two exports, since Sucrase would leave `b` undeclared. */
export function splitExports(code: string): string {
  let [rewritten, copied] = ["", 0];
  for (const statement of statementsOf(code)) {
    const exported = statement.type === "ExportNamedDeclaration" ? statement.declaration : undefined;
    if (exported?.type !== "VariableDeclaration") continue;
    for (const [index, { start }] of exported.declarations.entries()) {
      const end = exported.declarations[index - 1]?.end;
      if (end === undefined) continue;
      const lineEnds = code.slice(end, start).replaceAll(/[^\r\n]/g, "");
      rewritten += `${code.slice(copied, end)};${lineEnds}export ${exported.kind} `;
      copied = start;
    }
  }
  return rewritten + code.slice(copied);
}
