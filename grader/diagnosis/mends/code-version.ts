// The student's code with some edits made, and the edits that could come next.

import type { SyntaxNode } from "@lezer/common";
import { applied, lineAt, lineEnd, lineStart } from "../../edits/edit.ts";
import type { Clues, Guess } from "../../edits/slips/guess.ts";
import { sitesIn } from "../../edits/slips/guess-slips.ts";
import { isUnwritten } from "../../edits/slips/statements.ts";
import type { Parsed } from "../../edits/slips/vocabulary.ts";
import type { Patch } from "../../runners/protocol.ts";
import type { FileContent } from "../../support/files.ts";
import { codeEnd, definitionsAround, nodesNamed, parsePython, textOf } from "../../syntax/tree.ts";
import { diffOf } from "./diffs.ts";

/** A function at the top level of a file, or a method of a class there. */
export interface Routine {
  file: string;
  /** As a section's `covers` would name it. */
  path: string;
  name: string;
  /** Its whole lines, as offsets, and where its body starts. */
  from: number;
  to: number;
  body: number;
  /** The lines of its body. */
  firstLine: number;
  lastLine: number;
  /** Every word in it. */
  words: Set<string>;
  isUnwritten: boolean;
}

/** A statement that may hold a slip. */
export interface Place {
  file: string;
  line: number;
  routine?: Routine;
  /** It is a `def`, a `class` or the file as a whole, which runs whether or not it is used. */
  isHeading: boolean;
  /** The constant or attribute that it gives a value. */
  sets?: string;
  words: Set<string>;
  guesses(): Guess[];
}

/** A guess, at its place. */
export interface Attempt {
  place: Place;
  guess: Guess;
}

const wordSet = (code: string): Set<string> => new Set(code.match(/\w+/g));

export class CodeVersion {
  readonly sources: ReadonlyMap<string, string>;
  readonly parent?: CodeVersion;
  /** The edit that made this of its parent. */
  readonly attempt?: Attempt;
  readonly patches: readonly Patch[];

  constructor(sources: ReadonlyMap<string, string>, parent?: CodeVersion, attempt?: Attempt) {
    this.sources = sources;
    this.parent = parent;
    this.attempt = attempt;
    this.patches = parent && attempt ? parent.patchesWith(attempt) : [];
  }

  with(attempt: Attempt): CodeVersion {
    const { file } = attempt.place;
    return new CodeVersion(
      new Map([...this.sources, [file, applied(this.sourceOf(file), attempt.guess)]]),
      this,
      attempt,
    );
  }

  sourceOf(file: string): string {
    return this.sources.get(file) ?? "";
  }

  /** What a runner needs to run this with one more edit. */
  patchesWith({ place, guess }: Attempt): Patch[] {
    const { file } = place;
    const source = this.sourceOf(file);
    const routine = routineOf({ place, guess });
    const [from, to] = routine
      ? [routine.from, routine.to]
      : [lineStart(source, guess.from), lineEnd(source, guess.to)];
    const text = source.slice(from, guess.from) + guess.text + source.slice(guess.to, to);
    return [
      ...this.patches,
      {
        file,
        from: lineAt(source, from) - 1,
        to: lineAt(source, to),
        text,
        isFunction: routine !== undefined,
      },
    ];
  }

  /** The line of the student's own file that a line of this version comes from. */
  originalLine(file: string, line: number): number {
    const { parent, attempt } = this;
    if (!parent || !attempt) return line;
    if (attempt.place.file !== file) return parent.originalLine(file, line);
    const [before, after] = [parent.sourceOf(file), this.sourceOf(file)];
    const start = lineAt(before, attempt.guess.from);
    const added = lineAt(after, after.length) - lineAt(before, before.length);
    return parent.originalLine(file, line <= start ? line : Math.max(start, line - added));
  }

  /** All of its edits, against the student's own files. */
  get diff(): string {
    let first: CodeVersion = this;
    while (first.parent) first = first.parent;
    return [...this.sources]
      .map(([file, source]) =>
        source === first.sourceOf(file) ? "" : diffOf(file, first.sourceOf(file), source),
      )
      .join("");
  }

  /** Whether the file of its last edit still calls each function that it started with, such as `main()`. */
  get stillStarts(): boolean {
    const { parent, attempt } = this;
    if (!parent || !attempt || routineOf(attempt)) return true;
    const starts = startsOf(this.sourceOf(attempt.place.file));
    return startsOf(parent.sourceOf(attempt.place.file)).every((name) => starts.includes(name));
  }

  /** The functions and methods of its files. */
  get routines(): Routine[] {
    return [...this.sources].flatMap(([file, source]) =>
      routinesIn(file, source, parsePython(source).topNode),
    );
  }

  /** Its statements and functions. The provided files only lend their names. */
  outline(
    provided: Readonly<Record<string, FileContent>>,
    clues: Clues,
    unreadable: string,
  ): { places: Place[]; routines: Routine[] } {
    const all = [
      ...Object.entries(provided).flatMap(([file, text]) =>
        file.endsWith(".py") ? [[file, `${text}`] as const] : [],
      ),
      ...this.sources,
    ];
    const parsed = new Map(
      all.map(([file, source]): [string, Parsed] => [file, { source, tree: parsePython(source) }]),
    );
    const routines: Routine[] = [];
    const places = [...this.sources].flatMap(([file, source]) => {
      if (file === unreadable) return [];
      const own = routinesIn(file, source, parsed.get(file)?.tree.topNode);
      routines.push(...own);
      return sitesIn(file, parsed, clues).map(({ node, guesses }): Place => {
        const head = source.slice(node.from, node.getChild("Body")?.from ?? node.to);
        const routine = node.parent
          ? own.find(({ from, to }) => from <= node.from && node.from < to)
          : undefined;
        const isHeading = /Definition$|^Script$/.test(node.name);
        const sets =
          node.name === "AssignStatement" ? (routine ? /^self\.(\w+)/ : /^(\w+)/).exec(head)?.[1] : undefined;
        let made: Guess[] | undefined;
        return {
          file,
          line: lineAt(source, node.from),
          routine,
          isHeading,
          sets,
          words: wordSet(isHeading ? "" : head),
          guesses: () => (made ??= guesses()),
        };
      });
    });
    return { places, routines };
  }
}

/** The function whose body alone an edit changes. */
export function routineOf({ place: { routine }, guess }: Attempt): Routine | undefined {
  const isInside =
    routine && guess.from > routine.body && guess.to <= routine.to && !/\bdef\b/.test(guess.text);
  return isInside ? routine : undefined;
}

/** What makes an edit the same on two versions. */
export function keyOf(version: CodeVersion, { place: { file, routine }, guess }: Attempt): string {
  const source = version.sourceOf(file);
  return [file, routine?.path, source.slice(lineStart(source, guess.from), guess.to), guess.text].join("\0");
}

/** The file's own functions that are called, as statements, outside every function. */
function startsOf(source: string): string[] {
  const { topNode } = parsePython(source);
  const own = routinesIn("", source, topNode).map(({ path }) => path);
  return nodesNamed(topNode, new Set(["ExpressionStatement"]))
    .filter((statement) => definitionsAround(statement).length === 0)
    .flatMap((statement) => /^\w+(?= *\()/.exec(textOf(statement, source)) ?? [])
    .filter((name) => own.includes(name));
}

function routinesIn(file: string, source: string, holder: SyntaxNode | null | undefined): Routine[] {
  return (holder?.getChildren("Statement") ?? []).flatMap((statement) => {
    const node = statement.name === "DecoratedStatement" ? (statement.lastChild ?? statement) : statement;
    const body = node.getChild("Body");
    if (node.name === "ClassDefinition" && holder?.name === "Script") return routinesIn(file, source, body);
    if (node.name !== "FunctionDefinition" || !body) return [];
    const names = definitionsAround(node).map((one) => textOf(one.getChild("VariableName") ?? one, source));
    const [from, to] = [lineStart(source, statement.from), lineEnd(source, codeEnd(node))];
    return {
      file,
      path: names.join(".").replace(/\.__init__$/, ""),
      name: names.at(-1) ?? "",
      from,
      to,
      body: body.from,
      firstLine: lineAt(source, body.getChild("Statement")?.from ?? body.from),
      lastLine: lineAt(source, to),
      words: wordSet(source.slice(from, to)),
      isUnwritten: isUnwritten(node, source),
    };
  });
}
