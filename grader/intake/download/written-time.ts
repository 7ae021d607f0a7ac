// An LMS writes times in its user's language, and a spreadsheet writes them back in its own.
import { parseTime } from "./time.ts";

const LANGUAGES =
  "bg ca cs da de el es et eu fi fr gl hr hu id it ja ko lt lv nb nl pl pt ro ru sk sl sv tr uk zh".split(
    " ",
  );
const CLOCKS = [/(\d\d?):(\d\d(?::\d\d)?)(?:\.\d+)?/, /(?<= )(\d\d?)(?:\.| ?h ?)(\d\d)(?![.\d])/];
const OFFSET = /(?<=:\d\d(?:\.\d+)? ?(?:[ap]m ?)?)(?:z|utc|[+-]\d\d(?::?\d\d)?)$/;

/** The words that one language writes a time with. */
interface Vocabulary {
  months: [name: string, number: number][];
  halves: Map<string, string>;
  /** Weekdays, and words such as "at". */
  others: string[];
}

/**
 * Each way to read a date with a time of day, written year first. There are two for `3/6/2031 23:59`.
 * There is none if a word is not understood, since it may name a zone or the afternoon.
 */
export function readingsOfTime(written: string): string[] {
  const text = simplified(written).replace(/(?<=\d)t(?=\d)/, " ");
  const [offset = ""] = OFFSET.exec(text) ?? [];
  const [clock = "", hour, minute] = CLOCKS.map((form) => form.exec(text)).find(Boolean) ?? [];
  const rest = text.slice(0, text.length - offset.length).replace(clock, " ");
  const readingsIn = (language: string): string[] => {
    const meaning = meaningOf(wordsOf(rest), vocabularyOf(language));
    const dates = meaning ? datesOf(rest, meaning.month) : [];
    return dates
      .map((date) => `${date} ${hour}:${minute} ${meaning?.half ?? ""}${offset}`.trim())
      .filter(parseTime);
  };
  if (clock === "") return [];
  const inEnglish = readingsIn("en");
  return [...new Set(inEnglish.length > 0 ? inEnglish : LANGUAGES.flatMap(readingsIn))];
}

const simplified = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\p{L})([apπμ])\.? ?([mμ])\.?(?!\p{L})/u, "$1$2")
    .trim();

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}]+/gu) ?? [];

function meaningOf(
  words: readonly string[],
  { months, halves, others }: Vocabulary,
): { month?: number; half?: string } | undefined {
  const monthOf = (word: string): number | undefined => {
    const numbers = new Set(months.flatMap(([name, number]) => (name.startsWith(word) ? number : [])));
    return word.length > 2 && numbers.size === 1 ? [...numbers][0] : undefined;
  };
  // In "mar. 4 mars" the first word is a weekday.
  const at = words.findLastIndex(monthOf);
  const isKnown = (word: string): boolean =>
    halves.has(word) ||
    others.some((other) => other === word || (word.length > 2 && other.startsWith(word.slice(0, 6))));
  if (!words.every((word, index) => index === at || isKnown(word))) return undefined;
  return { month: monthOf(words[at] ?? ""), half: words.map((word) => halves.get(word)).find(Boolean) };
}

/** Each way to read the numbers of a date, year first. Some may not exist. */
function datesOf(text: string, month?: number): string[] {
  const numbers = text.match(/\d+/g) ?? [];
  const [a = "", b = "", c = ""] = numbers;
  const dateOf = (year: string, ...rest: string[]): string =>
    [year.padStart(4, "20"), ...rest.map((part) => part.padStart(2, "0"))].join("-");
  if (numbers.length !== (month ? 2 : 3)) return [];
  if (month) return [a.length === 4 ? dateOf(a, `${month}`, b) : dateOf(b, `${month}`, a)];
  if (a.length === 4) return [dateOf(a, b, c)];
  if (c.length !== 4 && !text.includes("/")) return [];
  return /\d\. ?\d/.test(text) ? [dateOf(c, b, a)] : [dateOf(c, a, b), dateOf(c, b, a)];
}

const vocabularies = new Map<string, Vocabulary>();

/** Learns a language's words from how `Intl` writes a day in each month, which covers every weekday. */
function vocabularyOf(language: string): Vocabulary {
  const known = vocabularies.get(language);
  if (known) return known;
  // Moodle and people write these too.
  const vocabulary: Vocabulary = {
    months: [],
    halves: new Map([
      ["am", "AM"],
      ["pm", "PM"],
      ["오전", "AM"],
      ["오후", "PM"],
    ]),
    others: ["st", "nd", "rd", "th", "of", "er", "uhr", "年", "月", "日"],
  };
  // Some languages have one form of a month's name in a date, and another on its own.
  for (const style of [{ dateStyle: "full", timeStyle: "short", hour12: true }, { month: "long" }] as const) {
    const formatter = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
    for (let month = 1; month <= 12; month++) {
      const isMorning = month % 2 === 0;
      for (const { type, value } of formatter.formatToParts(
        Date.UTC(2001, month - 1, 1, isMorning ? 9 : 15),
      )) {
        const words = wordsOf(simplified(value));
        const isMonth = type === "month" && !/\d/.test(value);
        if (isMonth) vocabulary.months.push([words.pop() ?? "", month]);
        if (type === "dayPeriod") vocabulary.halves.set(words.join(""), isMorning ? "AM" : "PM");
        else vocabulary.others.push(...words);
      }
    }
  }
  vocabularies.set(language, vocabulary);
  return vocabulary;
}
