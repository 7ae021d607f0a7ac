// Writes every case file that a command makes.
import { type ScalarTag, stringify } from "yaml";
import { entryOf } from "./entries.ts";

/** A case or a step, by the keys of a case file. `returns` and `equals` hold a Python value; `prints`, `stderr` and `stdin` hold whole text. */
export type CaseKeys = Record<string, unknown>;

/** A case that is yet to be written. */
export type NewCase = CaseKeys & { name: string };

/** Text that the loader reads from its source, such as a Python literal, so YAML must not quote it. */
export class Verbatim {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

const VERBATIM: ScalarTag = {
  tag: "!verbatim",
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (text) => text,
  stringify: ({ value }, { indent }) => (value as Verbatim).text.replaceAll(/\n(?=.)/g, `\n${indent}`),
};

/** The text of a file with these cases. */
export function caseFileYaml(section: string, cases: readonly NewCase[]): string {
  return stringify(
    { section, cases: cases.map(spelt) },
    {
      customTags: [VERBATIM],
      aliasDuplicateObjects: false,
      blockQuote: "literal",
      doubleQuotedAsJSON: true,
      lineWidth: 0,
      nullStr: "",
    },
  );
}

/** The keys whose meaning depends on how they are written take a form that reads back the same. */
function spelt(keys: CaseKeys): CaseKeys {
  const pairs = Object.entries(keys).map(([key, value]) => {
    if (key === "steps" && Array.isArray(value))
      return [key, value.map((step) => (typeof step === "string" ? step : spelt(step)))];
    if (value === undefined || !/^(returns|equals|prints|stderr|stdin)$/.test(key)) return [key, value];
    const [, written, form] = /^(.*?): (.*)$/s.exec(entryOf(key, value, { indent: 2 }) ?? "") ?? [];
    // What has no form gets a mapping, which the loader refuses, so that no expectation is lost in silence.
    return form === undefined
      ? [key, { unwritable: true }]
      : [written, new Verbatim(form.replaceAll("\n    ", "\n"))];
  });
  return Object.fromEntries(pairs);
}
