// The values at which a program's behaviour is likely to change: those that are written in its source.

import type { Submission } from "../model/submission.ts";
import { toText } from "../support/files.ts";
import { literalOrError, PythonSyntaxError } from "../syntax/statement.ts";
import { nodesNamed, parsePython } from "../syntax/tree.ts";

/** Numbers with their neighbours, and short strings. */
export interface Landmarks {
  numbers: number[];
  strings: string[];
}

const MOST = 60;
const LONGEST_STRING = 20;

/** The landmarks of some submissions. Those that only one of them has come first, as the likeliest to tell them apart. */
export function landmarksIn(submissions: readonly Submission[]): Landmarks {
  const each = submissions.map(({ files }) =>
    [...files].flatMap(([path, bytes]) => (path.endsWith(".py") ? literalsIn(toText(bytes)) : [])),
  );
  const isShared = (value: number | string): boolean => each.every((values) => values.includes(value));
  const values = each.flat().toSorted((a, b) => Number(isShared(a)) - Number(isShared(b)));
  const around = (number: number): number[] =>
    (Number.isInteger(number) ? [0, -1, 1] : [0, -0.01, 0.01]).map((step) => number + step);
  const numbers = values.filter((value) => typeof value === "number").flatMap(around);
  const strings = values.filter((value) => typeof value === "string");
  return { numbers: [...new Set(numbers)].slice(0, MOST), strings: [...new Set(strings)].slice(0, MOST) };
}

function literalsIn(source: string): (number | string)[] {
  return nodesNamed(parsePython(source).topNode, new Set(["Number", "String"])).flatMap<number | string>(
    ({ from, to, parent }) => {
      const value = literalOrError(source.slice(from, to));
      if (value instanceof PythonSyntaxError) return [];
      // A string in an argument list is mostly a prompt or a message.
      if (typeof value === "string")
        return value.length <= LONGEST_STRING && !/ArgList|Statement/.test(parent?.name ?? "") ? value : [];
      const number = Number(Object(value).float ?? value);
      if (!Number.isFinite(number)) return [];
      return parent?.name === "UnaryExpression" && source[parent.from] === "-" ? 0 - number : number;
    },
  );
}
