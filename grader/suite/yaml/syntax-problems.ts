import type { Location } from "../../model/assignment.ts";
import type { Problem } from "../problem.ts";

/** The YAML parser's complaint, with the fix that the offending line most likely needs. */
export function syntaxProblem(complaint: string, at: Location, text: string): Problem {
  const line = text.split("\n")[at.line - 1] ?? "";
  return { at, message: `YAML cannot read this line: ${complaint.replace(/\.?$/, ".")}`, fix: fixFor(line) };
}

function fixFor(line: string): string {
  if (/^ *\t/.test(line)) return "Indent with spaces. YAML does not allow tabs there.";
  if (/^[ -]*(?:[\w-]+:)?\u00a0/.test(line)) return "Use ordinary spaces. This line has no-break spaces.";
  if (line.trimStart().startsWith("```")) return "Remove the ``` lines. They came with the pasted text.";
  const [, key, value] = /^\s*(?:- +)?([\w-]+): +(\S.*)$/.exec(line) ?? [];
  if (!value || !/: |:$|^[*&!%@`[{"'>]/.test(value)) {
    return "Check the indentation, quotes and brackets of this line and of the one before it.";
  }
  const quotedKey = key === "returns" && /^[[({]/.test(value) ? "returns-python" : key;
  return `Quote the line: ${quotedKey}: '${value.trim().replaceAll("'", "''")}'`;
}

const BLOCK_HEADER = /^( *(?:- +)?)([\w-]+): +\|[+-]? *(?:#.*)?$/;

/** Finds each plain `|` whose first line is indented further than a later one, as a pasted board's is. */
export function misindentedBlocks(file: string, text: string): Problem[] {
  const lines = text.split("\n");
  const problems: Problem[] = [];
  for (let index = 0; index < lines.length; index += 1) {
    const header = lines[index] ?? "";
    const [, indent, key] = BLOCK_HEADER.exec(header) ?? [];
    if (indent === undefined) continue;
    const at = { file, line: index + 1, column: header.indexOf("|") + 1 };
    const depths: number[] = [];
    for (; index + 1 < lines.length; index += 1) {
      const depth = lines[index + 1]?.search(/[^ ]/) ?? -1;
      if (depth >= 0 && depth <= indent.length) break;
      if (depth >= 0) depths.push(depth);
    }
    if (depths.every((depth) => depth >= (depths[0] ?? 0))) continue;
    problems.push({
      at,
      message: "The first line under this | is indented further than a later one, which YAML cannot read.",
      fix: `Write "${key}: |2" and put the text's left edge two spaces right of "${key}". Or delete the block and run "shipshape cases record".`,
    });
  }
  return problems;
}
