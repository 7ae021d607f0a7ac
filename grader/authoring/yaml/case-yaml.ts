// Writes every case file that a command makes.
import { type ScalarTag, stringify } from "yaml";
import type { Value } from "../../model/value.ts";
import { linesEntry, valueEntry } from "./entries.ts";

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

/** The text of a file with these cases, and the keys that they share. */
export function caseFileYaml(section: string, cases: readonly NewCase[], shared: CaseKeys = {}): string {
  return stringify(
    { section, ...shared, cases: cases.map(spelt) },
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

const SLOT = { indent: 2 };

/** The keys whose meaning depends on how they are written take a form that reads back the same. */
function spelt(keys: CaseKeys): CaseKeys {
  const pairs = Object.entries(keys).map(([key, value]): [string, unknown] => {
    if (value === undefined) return [key, value];
    if (key === "steps")
      return [
        key,
        (value as (string | CaseKeys)[]).map((step) => (typeof step === "string" ? step : spelt(step))),
      ];
    if (key === "returns" || key === "equals") return pairOf(key, valueEntry(key, value as Value, SLOT));
    return key === "prints" || key === "stderr" || key === "stdin"
      ? pairOf(key, linesEntry(key, value as string, SLOT))
      : [key, value];
  });
  return Object.fromEntries(pairs);
}

/** What has no form gets a mapping, which the loader refuses, so that no expectation is lost in silence. */
function pairOf(wanted: string, entry = ""): [string, unknown] {
  const [, key = wanted, form] = /^(.*?): (.*)$/s.exec(entry) ?? [];
  return [key, form === undefined ? { unwritable: true } : new Verbatim(form.replaceAll("\n    ", "\n"))];
}
