import theme from "./app-page.css?raw";
import { type Content, html } from "./html.ts";
import { page } from "./page.ts";

/** What differs between the pages that run a program. */
export interface AppPage {
  title: string;
  subtitle: string;
  body: Content;
  /** The page's one program, as a relative URL. */
  script: string;
  /** Content Security Policy directives, on top of "nothing but this host". */
  policy: string[];
  style?: string;
}

const BASE_POLICY = [
  "default-src 'none'",
  "connect-src 'self'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
];

/** A whole page for students that runs a program, and can show reports. */
export function appPage({ title, subtitle, body, script, policy, style = "" }: AppPage): string {
  return page({
    title,
    style: theme + style,
    head: html`<meta http-equiv="Content-Security-Policy" content="${[...BASE_POLICY, ...policy].join("; ")}">
<script type="module" src="${script}"></script>
`,
    body: html`<main class="shell">
<header class="masthead"><h1>${title}</h1><p>${subtitle}</p></header>
<noscript><p class="trouble">This page needs JavaScript.</p></noscript>
${body}
</main>`,
  });
}
