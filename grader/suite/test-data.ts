// Which data files are a public test's. Tests often find theirs by a pattern, so this goes by the words in their code.

/** `either`: both kinds of test may read it, and nothing says that a public one does. */
export type Reader = "public" | "hidden" | "either";

/** The names, file names and runs of letters in some code. */
export const wordsIn = (text: string): Set<string> =>
  new Set([/[\p{L}\d_]+/gu, /[\p{L}\d_-]+\.\w+/gu, /\p{L}+/gu].flatMap((word) => text.match(word) ?? []));

/** Whose a file is, given the words in all the code that the public tests run, and in all that the others do. */
export function readerOf(path: string, shown: ReadonlySet<string>, secret: ReadonlySet<string>): Reader {
  const namer = (words: readonly string[]): Reader | undefined => {
    const [isShown, isSecret] = [shown, secret].map((side) => words.filter((word) => side.has(word)).length);
    if (isShown === isSecret) return isShown ? "either" : undefined;
    return Number(isShown) > Number(isSecret) ? "public" : "hidden";
  };
  const name = path.replace(/.*\//, "");
  const [stem = "", ending = ""] = name.split(/\.(?=[^.]*$)/);
  // A number in a test is seldom the name of a file.
  const byName = namer([name]) ?? (/^\d+$/.test(stem) ? undefined : namer([stem]));
  const byLetters = (part: string): Reader | undefined => namer(part.match(/\p{L}+/gu) ?? []);
  const byFolder = path
    .split("/")
    .slice(/^tests?\//.test(path) ? 1 : 0, -1)
    .map((folder) => namer([folder]) ?? byLetters(folder));
  const readers = [...byFolder, byName ?? byLetters(stem)];
  if (readers.includes("hidden")) return "hidden";
  if (byName || readers.includes("public")) return "public";
  return readers.includes("either") ? "either" : (namer([ending]) ?? "hidden");
}
