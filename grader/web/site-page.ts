import { createHash } from "node:crypto";
import type { SiteGame } from "../battleship/in-packs.ts";
import type { Assignment } from "../model/assignment.ts";
import { appPage } from "../reports/html/app-page.ts";
import { CODE_STYLE } from "../reports/html/code-html.ts";
import { Html, html } from "../reports/html/html.ts";
import style from "./site.css?raw";
import { SITE_FILES } from "./site-files.ts";

// Browsers load no module from file://, so this is the only script that runs there.
const LOCAL_FILE_CHECK = `if (location.protocol === "file:") {
  document.getElementById("from-file").hidden = false;
  document.getElementById("checker").hidden = true;
}`;

/** The `index.html` of the web checker. */
export function sitePage(assignment: Assignment, hasStarter: boolean, game?: SiteGame): string {
  const hash = createHash("sha256").update(LOCAL_FILE_CHECK).digest("base64");
  const files = assignment.files.map((file, index) => html`${index > 0 && ", "}<code>${file}</code>`);
  const views = html`<nav class="actions views" id="views" aria-label="Views" hidden>
<button type="button" class="action" id="show-checker" aria-pressed="true">Check my code</button>
<button type="button" class="action" id="show-game" aria-pressed="false">${game?.button}</button>
</nav>`;
  return appPage({
    title: assignment.title,
    subtitle: "Your code runs in this tab. Nothing is uploaded.",
    script: SITE_FILES.script,
    policy: [`script-src 'self' 'wasm-unsafe-eval' 'sha256-${hash}'`, "worker-src 'self' blob:"],
    style: (game?.style ?? "") + CODE_STYLE + style,
    body: html`<p class="trouble" id="from-file" hidden>This page was opened as a file, and browsers run Python only in pages that come from a web server.
Use your course's link to it. To try it on this computer, run <code>python3 -m http.server --bind 127.0.0.1</code> in its folder and open <code>http://127.0.0.1:8000/</code>.</p>
${game && views}
<div id="checker">
<section class="drop-zone" aria-labelledby="invitation">
<h2 id="invitation">Drop your files, their folder or a zip here</h2>
<p class="aside">This assignment needs ${files}. ${game?.invitation}</p>
<div class="actions">
<button type="button" class="action primary" id="choose-files" disabled>Choose files or a zip</button>
<button type="button" class="action" id="choose-folder" disabled>Choose a folder</button>
</div>
<input type="file" id="files" multiple hidden>
<input type="file" id="folder" webkitdirectory hidden>
${hasStarter && html`<p class="aside">Not started yet? <a href="${SITE_FILES.starter}" download>Download the starter files</a>.</p>`}
</section>
<div class="activity"><p class="aside" id="status" role="status">Loading…</p><progress id="progress" aria-labelledby="status"></progress></div>
<p class="trouble" id="trouble" role="alert" hidden></p>
<div class="outcome"><div id="report" tabindex="-1"></div><aside id="code" tabindex="0" aria-label="Your code"></aside></div>
</div>
<div id="game" hidden></div>
<script>${new Html(LOCAL_FILE_CHECK)}</script>`,
  });
}
