// The part of Python that a first-year student meets.
import { distance } from "fastest-levenshtein";
import { table } from "../edit.ts";
import { wordsOf } from "./guess.ts";

export const BUILT_INS = new Set(
  wordsOf(`print len range int str float bool list tuple set dict input abs min max sum round sorted reversed enumerate
  zip any all map filter isinstance type open ord chr divmod pow repr format super object next iter frozenset bytes bin
  hex oct id hash getattr setattr hasattr callable issubclass slice vars dir eval exec exit quit property staticmethod
  classmethod complex globals locals NotImplemented Ellipsis __name__ __file__ Exception AssertionError ValueError
  TypeError IndexError KeyError NameError AttributeError ZeroDivisionError RuntimeError NotImplementedError
  StopIteration FileNotFoundError OSError IOError EOFError LookupError SystemExit KeyboardInterrupt BaseException`),
);

/** What is imported by its own name, with the functions that are used of it. */
export const MODULES =
  table(`random: randint, randrange, choice, choices, shuffle, sample, random, uniform, seed;
  math: sqrt, floor, ceil, pi, inf, log, gcd, hypot, isclose, sin, cos; copy: deepcopy, copy;
  sys: argv, exit, stdin, stdout, stderr; string: ascii_lowercase, ascii_uppercase, digits, punctuation;
  time: sleep, time; os: path; re: match, search, sub, findall; json: load, loads, dump, dumps; csv: reader, writer`);

/** Modules that a first-year course may also use. */
export const OTHER_MODULES = wordsOf(
  "typing dataclasses enum collections itertools functools operator datetime statistics fractions decimal pathlib abc",
);

export const METHODS = new Set([
  ...wordsOf(`append extend insert remove pop clear index count sort reverse copy add discard update union intersection
  difference issubset isdisjoint get keys values items setdefault join split splitlines strip lstrip rstrip upper lower
  title capitalize replace find rfind startswith endswith format ljust rjust center zfill isdigit isalpha isalnum isupper
  islower isspace read readline readlines write close name value __init__`),
  ...[...MODULES.values()].flat(),
]);

/** Built-ins and methods that are taken for one another. */
export const CONFUSED = [
  "min max",
  "any all",
  "int float round abs",
  "str int",
  "len sum",
  "list set tuple",
  "sorted reversed list",
  "append extend add",
  "remove pop discard",
  "ljust rjust center zfill",
  "upper lower capitalize title",
  "keys values items",
  "randint randrange",
  "choice choices shuffle",
  "count index find",
  "strip rstrip lstrip",
  "startswith endswith",
  "sort reverse",
  "floor ceil",
  "read readline readlines",
  "isdigit isalpha isalnum",
  "isupper islower",
];

/** Words of other languages, and what Python has for them. */
export const FOREIGN =
  table(`true: True; TRUE: True; false: False; FALSE: False; none: None; NONE: None; null: None;
  Null: None; NULL: None; nil: None; this: self; length: len; size: len; string: str; String: str; integer: int;
  println: print; printf: print; xrange: range; raw_input: input; push: append; add: append; append: add; put: add;
  delete: remove; indexOf: index; toUpperCase: upper; toLowerCase: lower; trim: strip; choose: choice`);

/** The words that this one may be a misspelling of, with odds from 1 down for each. */
export function nearWords(word: string, candidates: Iterable<string>): [word: string, odds: number][] {
  const plain = (text: string): string => text.toLowerCase().replaceAll("_", "");
  const letters = (text: string): string => [...text].sort().join("");
  const typed = plain(word);
  return [...new Set(candidates)].flatMap((candidate): [string, number][] => {
    const meant = plain(candidate);
    const apart =
      letters(typed) === letters(meant) ? Math.min(1, distance(typed, meant)) : distance(typed, meant);
    const isNear = apart <= Math.max(1, Math.ceil(Math.min(typed.length, meant.length) / 3));
    const isPart =
      Math.min(typed.length, meant.length) > 2 && (typed.includes(meant) || meant.includes(typed));
    if (candidate === word || !(isNear || isPart)) return [];
    // Any two names of one letter are one letter apart.
    return [[candidate, apart > 0 && meant.length < 3 ? 0.15 : isNear ? 1 / (1 + apart / 4) : 0.4]];
  });
}
