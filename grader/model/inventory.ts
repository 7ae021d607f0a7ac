/** What Python's own parser sees in one file. */
export interface Inventory {
  /** False if it has a syntax error. Then only the lines above that are listed. */
  isWhole: boolean;
  /** Each statement or kind of expression that a policy can name: `while`, `ternary`. */
  constructs: { line: number; word: string }[];
  uses: NameUse[];
  imports: Import[];
  definitions: Definition[];
}

/** A call, or a mention of a name that the file does not bind itself. */
export interface NameUse {
  line: number;
  /** `len`, `random.choice`, `self.ships.append`, or `.sort` after any other expression. */
  name: string;
  isCalled: boolean;
  /** Its first part is a variable or a definition of the file's own, and not imported or built in. */
  isBound: boolean;
}

/** One name that an import statement binds. */
export interface Import {
  /** The name in the importing file, or `*`. */
  local: string;
  /** What that name stands for: `random`, `random.choice`, `.shot.Outcome`. */
  target: string;
  /** The dotted name that is loaded. It is longer than `target` for `import os.path`. */
  loads: string;
}

/** A class, a function, or a lambda that is given a name. */
export interface Definition {
  /** With what it stands in: `Board.add_ship`. */
  name: string;
  line: number;
  kind: "class" | "function" | "method";
  /** It stands inside a function. */
  isNested: boolean;
  hasDocstring: boolean;
  /** Its body is still a starter's: only `pass`, `...`, a docstring, a `raise` or the return of a constant. */
  isUnwritten: boolean;
  /** The names in its code that may stand for a function, written as in `NameUse`. */
  mentions: string[];
}
