import { createHash } from "node:crypto";
import type { Identity } from "../model/identity.ts";
import { type Content, Html, html } from "../reports/html/html.ts";

const MASK = "•••";
const WORD = /(?<!&#?\w{0,5})[\p{L}\p{M}\p{N}]+/gu;
/** Scripts in which a name stands inside a longer run of letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** Parts of a name that are also a score, a line, or a word of Python's or of the pages'. */
const COMMON =
  /^(.|\d{2,3}|a[nst]|b[ey]|do|i[fnst]|[nst]o|o[fnr]|mark|max|min|student|submission|team|group)$/;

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

const plain = (word: string): string => word.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text = ""): string[] => (text.match(WORD) ?? []).map(plain);

/** Makes a function that masks these students' names and numbers in a text, as they are typed in code and in file names. */
export function maskerOf(students: readonly Identity[]): (text: string) => string {
  const known = new Set(
    students.flatMap(({ name, section, email, ...ids }) => {
      const parts = name.split(/[\s,]+/).map((part) => wordsOf(part).join(""));
      const orders = [parts, parts.toReversed(), [...parts.slice(-1), ...parts.slice(0, -1)]];
      const words = [name, email?.split("@")[0], ...Object.values(ids)].flatMap((text) =>
        wordsOf(text?.replace(/@.*/, "")),
      );
      return [...words, ...parts, ...orders.map((order) => order.join(""))];
    }),
  );
  const unspaced = [...known].filter((word) => UNSPACED.test(word) && word.length > 1);
  return (text) => {
    const words = wordsOf(text);
    let place = -1;
    return text.replaceAll(WORD, (written) => {
      const word = words[++place] ?? "";
      const beside = [words[place - 1], words[place + 1]];
      // Masking a common word wherever it stands would give the name away.
      const isInName = beside.some((other = word) => other !== word && known.has(other));
      // Canvas gives a name only run together.
      const isHalf = beside.some(
        (other) =>
          other && (known.has(word + other) || known.has(other + word)) && /^\D{6,}$/.test(word + other),
      );
      const isInside = unspaced.some((name) => word.includes(name));
      return isHalf || isInside || (known.has(word) && (!COMMON.test(word) || isInName)) ? MASK : written;
    });
  };
}

/** Markup with its text masked. What forms send is in the tags, and stays as it is. */
export const maskedHtml = (content: Content, mask: (text: string) => string): Html =>
  new Html(
    html`${content}`.markup.replaceAll(/<(style|script)\b.*?<\/\1>|<[^>]*>|([^<]+)/gs, (all, _, text) =>
      text ? mask(text) : all,
    ),
  );
