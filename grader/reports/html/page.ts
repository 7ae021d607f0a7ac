import { type Content, Html, html } from "./html.ts";
import { STYLESHEET } from "./stylesheet.ts";

/** What goes into a page. `style` is our own CSS, added after the shared stylesheet. */
export interface PageParts {
  title: string;
  body: Content;
  style?: string;
  head?: Content;
}

/** A whole document that needs no other file. The body brings its own `<main>`. */
export function page({ title, body, style = "", head }: PageParts): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Html(STYLESHEET + style)}</style>
${head}</head>
<body>
${body}
</body>
</html>
`.markup;
}
