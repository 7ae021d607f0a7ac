import escapeHtml from "escape-html";
import { printable } from "../../support/wording.ts";

/** Markup that is safe to put in a page. Make it with `html`; `new Html` is for our own constant text. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }

  toString(): string {
    return this.markup;
  }
}

/** What can stand in an `html` template. `false`, `null` and `undefined` leave nothing. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** A template tag that escapes all that is put into it, except other `Html`. Always quote attributes. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  let markup = parts[0] ?? "";
  for (let index = 0; index < contents.length; index += 1)
    markup += markupOf(contents[index]) + parts[index + 1];
  return new Html(markup);
}

/** Text made safe for HTML or XML, with control characters spelled out. */
export function escaped(text: string): string {
  return escapeHtml(/[^\n -~]/.test(text) ? printable(text) : text);
}

function markupOf(content: Content): string {
  if (typeof content === "string") return escaped(content);
  if (typeof content === "number") return String(content);
  if (content instanceof Html) return content.markup;
  return content ? content.map(markupOf).join("") : "";
}
