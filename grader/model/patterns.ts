/** How a pattern is applied. */
export interface PatternOptions {
  matchCase?: boolean;
  /** `^` and `$` are the ends of each line. */
  byLine?: boolean;
}

const PYTHON_FORMS: Record<string, string> = {
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "\\z": "(?![^])",
  "(?P<": "(?<",
};

/** A regular expression as a TA writes it for Python. It throws if there is a mistake in it. */
export function compilePattern(source: string, { matchCase, byLine }: PatternOptions = {}): RegExp {
  const [prefix = "", inline = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  const flags = new Set(`g${inline}${matchCase ? "" : "i"}${byLine ? "m" : ""}`);
  const translated = source
    .slice(prefix.length)
    .replaceAll(/\\[\s\S]|\[(?:\\[\s\S]|[^\]\\])*\]|\(\?P<|\(\?P=(\w+)\)/g, (form, group?: string) =>
      group ? `\\k<${group}>` : (PYTHON_FORMS[form] ?? form),
    );
  return new RegExp(translated, [...flags].join(""));
}

/** Whether a pattern is found anywhere in a text. */
export const isFoundIn = (text: string, source: string, options: PatternOptions): boolean =>
  compilePattern(source, options).test(text);
