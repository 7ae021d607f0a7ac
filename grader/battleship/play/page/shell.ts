import { type Content, html } from "../../../reports/html/html.ts";
import { page } from "../../../reports/html/page.ts";
import battle from "./styles/battle.css?raw";
import ending from "./styles/ending.css?raw";
import placing from "./styles/placing.css?raw";
import sea from "./styles/sea.css?raw";
import ships from "./styles/ships.css?raw";
import shots from "./styles/shots.css?raw";
import theme from "./styles/theme.css?raw";

/** What differs between the pages that hold the game. */
export interface Shell {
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

/** A whole page with the styles of the game and of reports. */
export function shellPage({ title, subtitle, body, script, policy, style = "" }: Shell): string {
  return page({
    title,
    style: [theme, sea, ships, shots, placing, battle, ending, style].join("\n"),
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
