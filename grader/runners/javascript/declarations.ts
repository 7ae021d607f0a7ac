// Reads a module's top-level declarations from the tokens of Sucrase's parser.
import { parse } from "sucrase/dist/parser/index.js";
import { isTopLevelDeclaration } from "sucrase/dist/parser/tokenizer/index.js";

/** The names that JavaScript declares outside every function and block. */
export function topLevelNames(code: string): Set<string> {
  const declared = parse(code, false, false, false).tokens.filter(isTopLevelDeclaration);
  return new Set(declared.map(({ start, end }) => code.slice(start, end)));
}

/** Rewrites `export const a = 1, b = 2` as two exports, since Sucrase would leave `b` undeclared. */
export function splitExports(source: string, isTypeScript: boolean): string {
  const { tokens } = parse(source, false, isTypeScript, false);
  const text = (index: number): string =>
    source.slice(tokens[index]?.start ?? source.length, tokens[index]?.end);

  function afterDeclarator(first: number): number {
    let [index, depth] = [first, 0];
    do {
      if (["{", "[", "${"].includes(text(index))) depth++;
      if (["}", "]"].includes(text(index))) depth--;
      index++;
    } while (index < tokens.length && (depth > 0 || tokens[index]?.isType));
    return text(index) === "=" ? (tokens[index]?.rhsEndIndex ?? index) : index;
  }

  let [rewritten, copied] = ["", 0];
  for (const index of tokens.keys()) {
    const keyword = text(index + 1);
    if (text(index) !== "export" || !/^(const|let|var)$/.test(keyword)) continue;
    for (let next = afterDeclarator(index + 2); text(next) === ","; next = afterDeclarator(next + 1)) {
      const comma = tokens[next]?.start ?? copied;
      rewritten += `${source.slice(copied, comma)}; export ${keyword} `;
      copied = comma + 1;
    }
  }
  return rewritten + source.slice(copied);
}
