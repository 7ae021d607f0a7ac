import { createHash } from "node:crypto";
import type { Identity } from "../model/identity.ts";
import { type Content, Html, html } from "../reports/html/html.ts";

const MASK = "•••";
/** Names that are also the pages' own words. Alone, a mask over them would give the name away. */
const OWN_WORDS = /^(mark|student|team|max)$/i;

/** Stands for an id or a team's name. It is the same in every review, and in no order that would tell of the student. */
export function codeOf(id: string, assignment: string): string {
  const digest = createHash("sha256").update(`${assignment}\n${id}`).digest("hex");
  return `${digest.slice(0, 4)}-${digest.slice(4, 8)}`.toUpperCase();
}

/** A student with nothing but codes. */
export function aliasOf({ id, group }: Identity, assignment: string): Identity {
  const name = `Student ${codeOf(id, assignment)}`;
  return { id: name, name, group: group && codeOf(group, assignment) };
}

/** Makes a function that masks these students' names and numbers in a text, as they are typed in code and in file names. */
export function maskerOf(students: readonly Identity[]): (text: string) => string {
  const whole = students.flatMap(({ name, section, email, ...ids }) => {
    const parts = name.split(/[\s,]+/).filter(Boolean);
    const names = [parts, parts.toReversed(), [...parts.slice(-1), ...parts.slice(0, -1)]].map(patternOf);
    const others = [...Object.values(ids), email, email?.split("@")[0], ...parts];
    // A short number is more likely a score or a line.
    const telling = others.filter(
      (one = "") => one.length > 2 && !/^\d{1,3}$/.test(one) && !OWN_WORDS.test(one),
    );
    return [...(parts.length > 1 ? names : []), ...telling.map((one = "") => patternOf([one]))];
  });
  const longestFirst = [...new Set(whole)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}])(?:${longestFirst.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`,
    "giu",
  );
  return (text) => text.replaceAll(pattern, MASK);
}

/** Finds words with anything or nothing between them, and with or without their accents. */
function patternOf(words: readonly string[]): string {
  const letterOf = (letter: string): string => {
    const plain = letter.normalize("NFD").replaceAll(/\p{M}/gu, "");
    return plain === letter ? letter : `(?:${letter}|${plain}\\p{M}*)`;
  };
  const pieces = words
    .join(" ")
    .normalize()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["(?!)"];
  return pieces
    .map((piece) => [...piece].map(letterOf).join(""))
    .join("(?:&#39;|&amp;|[^\\p{L}\\p{N}]){0,3}");
}

/** Markup with its text masked. What forms send is in the tags, and stays as it is. */
export const maskedHtml = (content: Content, mask: (text: string) => string): Html =>
  new Html(
    html`${content}`.markup.replaceAll(/<(style|script)\b.*?<\/\1>|<[^>]*>|([^<]+)/gs, (all, _, text) =>
      text ? mask(text) : all,
    ),
  );
