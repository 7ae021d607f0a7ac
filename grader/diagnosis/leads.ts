// Ranks the lines of a slice by how likely each is to be the one to change.
import type { Frame } from "../model/execution.ts";
import type { Link } from "../runners/protocol.ts";
import type { Evidence } from "./evidence.ts";
import { type FailedCase, mixesFunctions } from "./failed-cases.ts";
import type { Symptom } from "./symptoms.ts";

/** A line that had a part in a wrong result. */
export interface Lead extends Frame {
  score: number;
  link: Link;
  /** The links from it to where the result came out. */
  onward: Link[];
  /** The tested function that it ran for. */
  owner?: string;
  /** It is wrong in itself, whatever case it ran for. */
  isSure: boolean;
}

/** A line that only hands a value on is seldom wrong. One that decides or works something out often is. */
const ROLES: Record<Link["role"], number> = {
  passes: 0.05,
  calls: 0.2,
  repeats: 0.2,
  picks: 0.3,
  writes: 0.3,
  stores: 0.5,
  loops: 0.6,
  computes: 0.9,
  tests: 1,
  ends: 1,
  spins: 1,
  stalls: 1.05,
  disturbs: 1.7,
  leaves: 1.7,
  discards: 2,
  local: 2,
  shares: 6,
};

/** What is left of a line's likelihood after each letter of its route. */
const TURNS: Record<string, number> = { v: 0.98, r: 0.75, c: 0.8, i: 0.55, n: 0.6, l: 0.35, o: 0.2 };
/** A loop over the whole of something has no bounds to get wrong. */
const PLAIN_LOOP = /^for .* in (enumerate\(|range\((len\()?)?[a-z_][\w.]*(\(\))?\)*:/i;
/** Nor has counting by one, or reading a number. */
const ROUTINE = /^[\w.]+ *\+= *1$|^([\w.]+) *= *\1 *\+ *1$|^\w+ *= *(int|float)\(input\([^()]*\)\)$/;
const WIDE_MARGIN = 0.6;
/** For the line that asked such a range about the value. */
const ASKER = 4;
/** A line that scores more than this by itself is wrong whatever case it ran for. */
const SURE = 1.1;
/** Comparisons go wrong at their edges. That an item is equal to itself shows nothing. */
const ODDITIES = { equal: 1.6, zero: 1.1, negative: 1.3, same: 0.9, empty: 1.5, again: 1 };
/** For a `while` whose last round found no item left. */
const OVERRUN = 3;
const RAN_OUT = /^IndexError|^ValueError.*empty/;
/** For a test that ends a recursion, or sees to an empty value, where it only let the function go on. */
const BASE_CASE = 0.5;
const TESTS_FOR_NOTHING = /^(el)?if (not \w+|\w+ *(==|is) *(None|\[\]|\(\)|""|'')|len\(\w+\) *== *0) *:/;
/** For a line of another function than the one that the case is there to test. */
const ELSEWHERE = { sameStep: 0.35, earlierStep: 0.7 };

/** Whether output is wrong in its form, and not in what it shows. */
export const isAboutLayout = ({ kind }: Symptom): boolean =>
  ["trailing", "ending", "spacing", "layout", "stray"].includes(kind);

/** The leads of a symptom, the likeliest first. A line that is in several of its slices adds up their scores. */
export function leadsOf(
  slices: readonly Link[][],
  symptom: Symptom,
  failed: FailedCase,
  evidence: Evidence,
): Lead[] {
  const weights = weightsFor(symptom, failed, evidence);
  const byLine = new Map<string, Lead>();
  for (const links of slices) {
    const best = new Map<string, Lead>();
    for (const link of links) {
      const owner = ownerOf(link, evidence);
      // Where one piece of text was written too often or too seldom, its loop decides that.
      const next = links[link.before ?? -1];
      const isCount = links.some(({ role, line }) => role === "repeats" && line === next?.line);
      const turns = isCount ? { ...weights.turns, l: TURNS.v ?? 1 } : weights.turns;
      const own = scoreOf(link, { ...weights, turns }, evidence);
      const isSure = own > SURE;
      const score = own * oddityOf(link, failed) * (isSure ? 1 : shareFor(link, owner, symptom, failed));
      const key = `${link.file}:${link.line}`;
      if (score > (best.get(key)?.score ?? 0))
        best.set(key, {
          file: link.file,
          line: link.line,
          score,
          link,
          onward: onwardOf(link, links),
          owner,
          isSure,
        });
    }
    for (const [key, lead] of best) {
      const known = byLine.get(key);
      byLine.set(key, known ? { ...known, score: known.score + lead.score } : lead);
    }
  }
  return [...byLine.values()].sort((a, b) => b.score - a.score);
}

type Weights = { roles: typeof ROLES; turns: typeof TURNS };

function weightsFor(symptom: Symptom, failed: FailedCase, evidence: Evidence): Weights {
  const { kind, mark } = symptom;
  // The right things in the wrong places: what counts is how each was looked up.
  if (mark === "moved")
    return { roles: { ...ROLES, picks: 0.9, stores: 0.9 }, turns: { ...TURNS, i: 0.9, c: 0.6, l: 0.6 } };
  // Text that is written out in the code is as likely to be wrong as the choice of it.
  if (isAboutLayout(symptom))
    return { roles: { ...ROLES, writes: 0.9 }, turns: { ...TURNS, c: 0.6, l: 0.2 } };
  // Whatever let a line run, it is the values there that made it crash.
  if (kind === "crash" && !failed.failure.actual?.startsWith("AssertionError"))
    return { roles: ROLES, turns: { ...TURNS, c: 0.35 } };
  const isMiswritten = kind === "malformed" || isNeverWritten(mark, failed, evidence);
  return { roles: isMiswritten ? { ...ROLES, writes: 1.5 } : ROLES, turns: TURNS };
}

/** Whether the code has no way to give the symbol or text that is due, so that no condition can be to blame. */
function isNeverWritten(mark: string, { failure }: FailedCase, { outline }: Evidence): boolean {
  const due =
    failure.kind === "output"
      ? /^(.)>/u.exec(mark)?.[1]
      : /^["'](\w+)["']$/.exec(failure.expected ?? "")?.[1];
  if (due === undefined || failure.code.some((line) => line.includes(`"${due}`) || line.includes(`'${due}`)))
    return false;
  const isWritten = (line: string): boolean =>
    [due, ` ${due}`, `${due} `]
      .flatMap((text) => [`"${text}"`, `'${text}'`])
      .some(
        (text) =>
          line.includes(text) && !/(==|!=|\bin)[^a-z]*(\b[a-z]\b[^a-z]*)*$/.test(line.split(text)[0] ?? ""),
      );
  return !outline.someLine(isWritten);
}

function scoreOf(link: Link, { roles, turns }: Weights, { outline, context }: Evidence): number {
  if (context.assignment.givenAsserts?.includes(outline.textAt(link))) return 0;
  const route = [...link.route].reduce((product, turn) => product * (turns[turn] ?? 0), 1);
  // A number in a comparison or a sum is part of that, and is not the result itself.
  const role = link.role === "writes" && /[^v]/.test(link.route) ? ROLES.writes : roles[link.role];
  if (link.role !== "ends" && link.oddity !== "empty" && PLAIN_LOOP.test(outline.textAt(link)))
    return Math.min(role ?? 0, ROLES.picks) * route;
  if (link.role === "computes" && ROUTINE.test(outline.textAt(link))) return ROLES.stores * route;
  if (link.value === "False" && isBaseCase(link, outline)) return (role ?? 0) * route * BASE_CASE;
  // The case looks at a list of its own, which this line has changed.
  return link.role === "stores" && link.route === "" && link.isEarlier ? SURE : (role ?? 0) * route;
}

function isBaseCase(link: Link, outline: Evidence["outline"]): boolean {
  const home = outline.around(link);
  if (!home) return false;
  const recurs = (frame: Frame): boolean =>
    outline
      .textAt(frame)
      .match(/[\w.]+(?=\()/g)
      ?.includes(home.name) ?? false;
  const block = outline.blockOf(link);
  return (
    block.some((frame) => /\breturn\b/.test(outline.textAt(frame))) &&
    !block.some(recurs) &&
    (TESTS_FOR_NOTHING.test(outline.textAt(link)) || outline.bodyOf(home).some(recurs))
  );
}

/** What the values that a line met say about it. */
function oddityOf({ oddity, variables, role, route }: Link, { failure }: FailedCase): number {
  // A range that refuses a value by a wide margin is seldom at fault, and the value is.
  const isOwnTest =
    (role === "tests" || !route.includes("v")) &&
    !/[cinlo]/.test(route) &&
    variables.every(([, value]) => /^-?\d/.test(value));
  const isRefused = failure.trace && failure.actual?.startsWith("AssertionError");
  if (isRefused && role === "calls") return ASKER;
  if (oddity && /^v*lv*$/.test(route) && RAN_OUT.test(failure.actual ?? "")) return OVERRUN;
  if (isRefused && isOwnTest && oddity !== "equal" && oddity !== "zero") return WIDE_MARGIN;
  return (oddity && ODDITIES[oddity]) ?? 1;
}

/** The suite says which function a case is about. Others have cases of their own. */
function shareFor(link: Link, owner: string | undefined, { mark }: Symptom, failed: FailedCase): number {
  if (owner === undefined || owner === failed.target || mixesFunctions(failed)) return 1;
  return link.isEarlier && mark !== "moved" ? ELSEWHERE.earlierStep : ELSEWHERE.sameStep;
}

/** The innermost tested function of those that were under way. */
function ownerOf({ callers }: Link, { outline, tested }: Evidence): string | undefined {
  return callers.map((frame) => tested.find((name) => outline.isIn(name, frame))).find(Boolean);
}

function onwardOf(link: Link, links: readonly Link[]): Link[] {
  const next = links.slice(0, links.indexOf(link))[link.before ?? -1];
  return next ? [next, ...onwardOf(next, links)] : [];
}
