// The student's code with some edits made.
import type { SyntaxNode } from "@lezer/common";
import { applied, lineAt, lineEnd, lineStart } from "../../edits/edit.ts";
import type { Guess } from "../../edits/slips/guess.ts";
import { isUnwritten } from "../../edits/slips/statements.ts";
import type { Parsed } from "../../edits/slips/vocabulary.ts";
import type { Patch } from "../../runners/protocol.ts";
import { definitionsIn } from "../../syntax/definitions.ts";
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
  isUnwritten: boolean;
}

/** A guess, in its file. */
export interface Attempt extends Guess {
  file: string;
  /** The path of the function whose body alone it changes. */
  within?: string;
}

export class CodeVersion {
  readonly sources: ReadonlyMap<string, string>;
  readonly parent?: CodeVersion;
  /** The edits that made this of the student's own code, each in the text that the one before left. */
  readonly edits: readonly Attempt[];
  readonly patches: readonly Patch[];
  #parsed?: Map<string, Parsed>;
  #routines?: Routine[];

  constructor(sources: ReadonlyMap<string, string>, parent?: CodeVersion, edit?: Attempt) {
    this.sources = sources;
    this.parent = parent;
    this.edits = parent && edit ? [...parent.edits, edit] : [];
    this.patches = parent && edit ? parent.patchesWith({ ...edit, within: undefined }) : [];
  }

  with(edit: Attempt): CodeVersion {
    const sources = new Map(this.sources).set(edit.file, applied(this.sourceOf(edit.file), edit));
    return new CodeVersion(sources, this, edit);
  }

  /** This without one of its edits, unless a later one changes what that wrote. */
  without(index: number): CodeVersion | undefined {
    const [dropped, ...later] = this.edits.slice(index) as [Attempt, ...Attempt[]];
    const growthOf = ({ from, to, text }: Attempt): number => text.length - (to - from);
    let version = this.after(index);
    let start = dropped.from;
    for (const edit of later) {
      const isBefore = edit.file !== dropped.file || edit.to <= start;
      if (!isBefore && edit.from < start + dropped.text.length) return undefined;
      if (isBefore && edit.file === dropped.file) start += growthOf(edit);
      const { from, to, at = from } = edit;
      const shift = isBefore ? 0 : growthOf(dropped);
      version = version.with({ ...edit, from: from - shift, to: to - shift, at: at - shift });
    }
    return version;
  }

  /** The version that its first few edits made. */
  after(count: number): CodeVersion {
    return this.parent && this.edits.length > count ? this.parent.after(count) : this;
  }

  sourceOf(file: string): string {
    return this.sources.get(file) ?? "";
  }

  /** The function whose body alone an edit changes. */
  routineOf({ file, from, within }: Attempt): Routine | undefined {
    return within ? this.routines.findLast((one) => one.file === file && one.from <= from) : undefined;
  }

  /** What a runner needs to run this with one more edit. */
  patchesWith(edit: Attempt): Patch[] {
    const { file } = edit;
    const source = this.sourceOf(file);
    const routine = this.routineOf(edit);
    const { from, to } = routine ?? { from: lineStart(source, edit.from), to: lineEnd(source, edit.to) };
    const text = source.slice(from, edit.from) + edit.text + source.slice(edit.to, to);
    const lines = { from: lineAt(source, from) - 1, to: lineAt(source, to) };
    return [...this.patches, { file, ...lines, text, isFunction: routine !== undefined }];
  }

  /** How many lines its last edit added. */
  get addedLines(): number {
    const { from = 0, to = 0, text = "", file = "" } = this.edits.at(-1) ?? {};
    return text.split("\n").length - (this.parent?.sourceOf(file) ?? "").slice(from, to).split("\n").length;
  }

  /** The line of the student's own file that a line of this version comes from. */
  originalLine(file: string, line: number): number {
    const [parent, edit] = [this.parent, this.edits.at(-1)];
    if (!parent || !edit) return line;
    const start = edit.file === file ? lineAt(parent.sourceOf(file), edit.from) : Infinity;
    return parent.originalLine(file, line <= start ? line : Math.max(start, line - this.addedLines));
  }

  /** All of its edits, against the student's own files. */
  get diff(): string {
    return [...this.sources].map(([file, text]) => diffOf(file, this.after(0).sourceOf(file), text)).join("");
  }

  /** Whether it still calls each function that its parent started with, such as `main()`. */
  get stillStarts(): boolean {
    if (!this.parent || this.edits.at(-1)?.within) return true;
    const starts = this.#starts();
    return this.parent.#starts().every((name) => starts.includes(name));
  }

  get parsed(): ReadonlyMap<string, Parsed> {
    this.#parsed ??= new Map(
      [...this.sources].map(([file, source]) => [file, { source, tree: parsePython(source) }]),
    );
    return this.#parsed;
  }

  get routines(): readonly Routine[] {
    this.#routines ??= [...this.parsed].flatMap(([file, { source, tree }]) =>
      routinesIn(file, source, tree.topNode),
    );
    return this.#routines;
  }

  /** Its own functions that are called, as statements, outside every function. */
  #starts(): string[] {
    return [...this.parsed.values()]
      .flatMap(({ source, tree }) =>
        nodesNamed(tree.topNode, new Set(["ExpressionStatement"]))
          .filter((statement) => definitionsAround(statement).length === 0)
          .flatMap((statement) => /^\w+(?= *\()/.exec(textOf(statement, source)) ?? []),
      )
      .filter((name) => this.routines.some(({ path }) => path === name));
  }
}

function routinesIn(file: string, source: string, holder: SyntaxNode, owner?: string): Routine[] {
  return definitionsIn(holder, source).flatMap(({ name, isClass, node }) => {
    const body = node.getChild("Body");
    if (isClass || !body) return owner ? [] : routinesIn(file, source, node, name);
    const statement = node.parent?.name === "DecoratedStatement" ? node.parent : node;
    const to = lineEnd(source, codeEnd(node));
    return {
      file,
      path: owner ? `${owner}.${name}`.replace(/\.__init__$/, "") : name,
      name,
      from: lineStart(source, statement.from),
      to,
      body: body.from,
      firstLine: lineAt(source, body.getChild("Statement")?.from ?? body.from),
      lastLine: lineAt(source, to),
      isUnwritten: isUnwritten(node, source),
    };
  });
}
