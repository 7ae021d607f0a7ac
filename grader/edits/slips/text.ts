// Slips in strings.
import { diffChars } from "diff";
import { changeFormat } from "../constants.ts";
import { type Guesser, gap } from "./guess.ts";

export const guessFormat: Guesser = (node, { source, offer, put, text }) => {
  offer("text", 2.5, changeFormat(node, source));
  const [, align = ""] = /^:([<>^]?)/.exec(text(node)) ?? [];
  put("text", 2, { from: node.from + 1, to: node.from + 1 + align.length }, "<", ">");
};

export const guessText: Guesser = (node, scene) => {
  const { text, put, words, clues } = scene;
  const [, prefix = "", quote = "", inside = ""] = /^(\w*)("{3}|'{3}|"|')([\s\S]*)\2$/.exec(text(node)) ?? [];
  if (!quote || inside.length > 200) return;
  const offer = (odds: number, ...texts: string[]): void =>
    put(
      "text",
      odds,
      node,
      ...texts.filter((one) => !one.includes(quote)).map((one) => prefix + quote + one + quote),
    );
  const isKnown = (name: string): boolean => words.localsOf(node).includes(name) || words.top.bound.has(name);
  const isFormatted = node.nextSibling?.name === ".";
  if (!prefix && /\{[A-Za-z_].*\}/.test(inside) && !isFormatted) put("syntax", 30, gap(node.from), "f");
  if (/^(True|False|None|-?\d+)$/.test(inside) || isKnown(inside.split(/[.[]/)[0] ?? ""))
    put("type", 5, node, inside);
  // `"HIT"` for `Outcome.HIT`.
  for (const [name, { owners, isMethod }] of words.members) {
    if (isMethod || name.toLowerCase() !== inside.toLowerCase()) continue;
    put("type", 5, node, ...[...owners].filter(isKnown).map((owner) => `${owner}.${name}`));
  }
  if (node.parent?.firstChild && text(node.parent.firstChild).includes("name_")) offer(30, "__main__");

  for (const [expected, actual] of clues.texts) {
    const found = differences(expected, actual);
    // Lines that differ all over were not spoilt by one string, and digits are seldom written out.
    const isClose =
      found.length <= 3 &&
      !found.some(([, wrong, right]) => /\d/.test(wrong + right) && !/[a-z]/i.test(wrong + right));
    offer(isClose ? 5 : 0.8, ...found.flatMap((one) => towards(inside, one)));
  }
  const capital = inside.slice(0, 1).toUpperCase() + inside.slice(1).toLowerCase();
  if (!prefix) offer(1.2, inside.toLowerCase(), inside.toUpperCase(), capital);
  offer(
    1.3,
    ` ${inside}`,
    `${inside} `,
    ...[...inside.matchAll(/ +/g)].map(({ index }) => inside.slice(0, index) + inside.slice(index + 1)),
  );
  offer(
    0.5,
    ...[...inside.matchAll(/[ ({|+:]/g)].map(
      ({ index }) => `${inside.slice(0, index)} ${inside.slice(index)}`,
    ),
  );
  offer(0.4, "", " ", `${inside}\\n`, inside.slice(1), inside + inside.slice(-1));
  offer(2, inside.replace("\\n", ""), inside.replace("/n", "\\n"), inside.replace("\\t", " "));
  if (!prefix)
    put(
      "text",
      inside.length === 1 ? 0.6 : 0.3,
      node,
      ...[...words.strings].filter((one) => one.length === text(node).length).slice(0, 20),
    );
  if (inside === "") put("type", 0.5, node, "[]", "0");
};

/** What a string would be if it were what made the wrong text differ from the right one. */
function towards(inside: string, [before, wrong, right, after]: Difference): string[] {
  if (/[\n\\]/.test(right)) return [];
  if (wrong !== "")
    return inside.includes(wrong)
      ? [inside.replace(wrong, () => right), inside.replace(before + wrong, () => before + right)]
      : [];
  // Text is missing, at an end of the string or between two of its characters.
  return [
    ...(before && inside.endsWith(before) ? [inside + right] : []),
    ...(after && inside.startsWith(after) ? [right + inside] : []),
    ...(before && inside.includes(before + after)
      ? [inside.replace(before + after, () => before + right + after)]
      : []),
    ...(inside.includes("{")
      ? [
          inside + right,
          right + inside,
          inside.replace("{", () => `${right}{`),
          inside.replace("}", () => `}${right}`),
        ]
      : []),
  ];
}

/** Wrong text and right text, with the character on either side. */
type Difference = readonly [before: string, wrong: string, right: string, after: string];

/** The first few differences between two lines. */
function differences(expected: string, actual: string): Difference[] {
  const found: [string, string, string, string][] = [];
  let at = 0;
  let open: [string, string, string, string] | undefined;
  for (const { value, added, removed } of diffChars(actual, expected, { maxEditLength: 40 }) ?? []) {
    if (added || removed) {
      open ??= [actual[at - 1] ?? "", "", "", ""];
      if (found.at(-1) !== open) found.push(open);
      open[added ? 2 : 1] += value;
    } else {
      if (open) open[3] = value[0] ?? "";
      open = undefined;
    }
    if (!added) at += value.length;
  }
  // "Mis" for "Miss", and "Hit!" for "Hit", are as likely a whole word as one letter.
  const [wrongWord, rightWord] = [/^\w+/.exec(actual)?.[0], /^\w+/.exec(expected)?.[0]];
  return [
    ...found.slice(0, 4),
    ...(wrongWord && rightWord && wrongWord !== rightWord ? [["", wrongWord, rightWord, ""] as const] : []),
  ];
}
