// A document's `set-up` may hold the answers to its hidden cases. So a case does without each statement that surely
// cannot matter to it. What might matter stays, so that no grade moves, and `pack` refuses it if it looks secret.
import type { Assignment, Location, Step, StepsCase } from "../model/assignment.ts";
import { groupBy } from "../support/group-by.ts";
import { type Piece, piecesOf } from "../syntax/pieces.ts";
import { isReadable } from "../syntax/tree.ts";
import { BUILT_INS } from "./built-ins.ts";

type Ways = Pick<StepsCase, "steps" | "either">;

/** With these, code can use a name without spelling it. */
const REFLECTION = ["globals", "locals", "vars", "dir", "eval", "exec"];
const ACTING_BUILT_INS = [...REFLECTION, "open", "print", "input", "breakpoint"];
/** Modules that only compute. */
const PLAIN_MODULES = new Set(
  `abc bisect cmath collections copy dataclasses datetime enum fractions functools heapq itertools json math
  operator re statistics string textwrap types typing`.split(/\s+/),
);

/**
 * Makes a function that puts before a case's steps the part of its document's `set-up` that may bear on them.
 * A case that uses none of it does without, and so can still drive any language.
 */
export function setUpAdder(setUp: Step | undefined): (ways: Ways) => Ways {
  const whole = setUp?.statement.source ?? "";
  // What cannot be read here stays whole, for Python to judge.
  const pieces = isReadable(whole) ? piecesOf(whole) : undefined;
  const forAll = pieces?.filter((piece) => actsOutside(piece, pieces)) ?? [];
  return (ways) => {
    if (!setUp) return ways;
    const source = pieces
      ? neededFor(namesOf(ways), pieces, forAll)
          .map((piece) => piece.source)
          .join("\n")
      : whole;
    const { steps, either } = ways;
    const first = { ...setUp, statement: { ...setUp.statement, source } };
    return source
      ? { steps: [first, ...steps], either: either && { ...either, after: either.after + 1 } }
      : ways;
  };
}

/** The statements of a shared set-up that public cases have to run, though only hidden cases speak of them. */
export function secretsInSetUp({ sections }: Assignment): { source: string; at: Location }[] {
  const withSetUp = sections
    .flatMap(({ cases }) => cases.filter((one) => one.kind === "steps"))
    .filter(({ steps }) => steps[0]?.setUp);
  const documents = groupBy(withSetUp, ({ steps }) => JSON.stringify(steps[0]?.at));
  return [...documents.values()].flatMap((cases) => {
    const [hidden, shown] = [cases.filter((one) => one.hidden), cases.filter((one) => !one.hidden)];
    const [secret, open] = [new Set(hidden.flatMap(spokenOf)), new Set(shown.flatMap(spokenOf))];
    return shown.flatMap(({ steps: [setUp] }) =>
      piecesOf(setUp?.statement.source ?? "")
        .filter(({ kind, source }) => kind !== "import" && secret.has(source) && !open.has(source))
        .flatMap(({ source }) => (setUp ? { source, at: setUp.at } : [])),
    );
  });
}

/** The statements of a case's set-up whose names it uses, or whose file it names. */
function spokenOf({ steps: [setUp, ...steps], either }: StepsCase): string[] {
  const pieces = piecesOf(setUp?.statement.source ?? "");
  const forAll = pieces.filter(({ writes }) => writes.length === 0).flatMap(({ reads }) => reads);
  const rest = { steps, either: either && { ...either, after: either.after - 1 } };
  const names = reachedFrom([...namesOf(rest), ...forAll], pieces);
  const code = steps.map(({ statement }) => statement.source).join("\n");
  const namesFile = (source: string): boolean =>
    source.match(/(?<=["'])[\w/-]+\.[a-z]+(?=["'])/gi)?.some((file) => code.includes(file)) ?? false;
  return pieces
    .filter(({ writes, source }) => writes.some((name) => names.has(name)) || namesFile(source))
    .map(({ source }) => source);
}

/** The names that a case takes from outside its own steps. */
function namesOf({ steps, either }: Ways): string[] {
  const others = either?.others.map((way) => [...steps.slice(0, either.after), ...way]) ?? [];
  return [steps, ...others].flatMap((way: Step[]) => {
    const own = new Set<string>();
    return way.flatMap(({ statement, isOptional }) =>
      piecesOf(statement.source).flatMap(({ kind, reads, writes }) => {
        const taken = kind === "import" ? [] : reads.filter((name) => !own.has(name));
        if (kind !== "action" && !isOptional) for (const name of writes) own.add(name);
        return taken;
      }),
    );
  });
}

/** These names, and all that their statements take in turn. */
function reachedFrom(names: readonly string[], pieces: readonly Piece[]): Set<string> {
  const reached = new Set(names);
  for (const name of reached)
    for (const { writes, reads } of pieces)
      if (writes.includes(name)) for (const read of reads) reached.add(read);
  return reached;
}

function neededFor(names: readonly string[], pieces: readonly Piece[], forAll: Piece[]): Piece[] {
  let needed = forAll;
  for (let count = -1; count < needed.length; ) {
    count = needed.length;
    const reached = reachedFrom([...names, ...needed.flatMap(({ reads }) => reads)], pieces);
    if (REFLECTION.some((name) => reached.has(name))) return [...pieces];
    const shared = pieces
      .filter(isChangeable)
      .flatMap(({ writes }) => writes.filter((name) => reached.has(name)));
    const mayChange = (piece: Piece): boolean =>
      (piece.kind === "action" || piece.calls.some((name) => !LOOKING.test(name))) &&
      shared.some((name) => reachedFrom(piece.reads, pieces).has(name));
    needed = pieces.filter(
      (piece) => needed.includes(piece) || piece.writes.some((name) => reached.has(name)) || mayChange(piece),
    );
  }
  // An import may do something too, but is no reason to shut out another language.
  const isForeign = ({ kind, reads }: Piece): boolean =>
    kind === "import" && !reads.every((name) => PLAIN_MODULES.has(name));
  return needed.length === 0 ? [] : pieces.filter((piece) => needed.includes(piece) || isForeign(piece));
}

/** Built-ins that leave their arguments as they are. */
const LOOKING = /^(abs|dict|float|int|len|list|max|min|range|round|set|sorted|str|sum|tuple)$/;

/** Whether what a statement binds can be changed afterwards. A class can, if it keeps something for all its objects. */
function isChangeable({ kind, source, writes, reads }: Piece): boolean {
  if (kind === "definition") return new RegExp(`\\b(${writes[0]}|cls|__class__)\\.`).test(source);
  return kind === "action" || (kind === "assignment" && (reads.length > 0 || /[[{]/.test(source)));
}

/** Whether a statement may reach beyond the set-up's own variables: to the student's code, a file or a module. */
function actsOutside(piece: Piece, pieces: readonly Piece[]): boolean {
  if (piece.kind === "import") return piece.writes.length === 0;
  if (piece.kind !== "action" && piece.calls.length === 0) return false;
  const bound = pieces.flatMap(({ binds }) => binds);
  const imports = pieces.filter(({ kind }) => kind === "import");
  const isPlain = (name: string): boolean =>
    imports.some(({ reads }) => reads.includes(name))
      ? PLAIN_MODULES.has(name)
      : bound.includes(name) || (BUILT_INS.has(name) && !ACTING_BUILT_INS.includes(name));
  // `math.pi = 3` changes the module for all.
  if (imports.some(({ binds }) => binds.some((name) => piece.writes.includes(name)))) return true;
  const run = piece.kind === "definition" ? piece.calls : piece.reads;
  const reached = reachedFrom(run, pieces);
  const rebinds = ({ binds, source }: Piece): boolean =>
    /\bglobal\b/.test(source) && binds.some((name) => reached.has(name));
  return ![...reached].every(isPlain) || pieces.some(rebinds);
}
