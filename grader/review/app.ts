import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { passiveTypeOf } from "../batch/pages/documents.ts";
import { classReportHtml } from "../batch/pages/index-page.ts";
import { OPEN_TARGET } from "../batch/pages/staff-view.ts";
import { studentTableHtml, TABLE_SCRIPT } from "../batch/pages/student-table.ts";
import type { Row } from "../batch/records/row.ts";
import { studentPaths } from "../batch/store/output-folder.ts";
import { codePathsOf } from "../batch/store/student-files.ts";
import { html } from "../reports/html/html.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { builtFile } from "../support/paths.ts";
import { decide, removeRow } from "./decide.ts";
import { guard, pagePolicy } from "./guard.ts";
import type { ReviewSession } from "./session.ts";
import { adjustmentsView } from "./views/adjustments.ts";
import { causesView, causeView, slipsView } from "./views/causes.ts";
import { inboxView } from "./views/inbox.ts";
import { newsHtml, SCRIPT, shellPage, type View } from "./views/shell.ts";
import { studentView } from "./views/student.ts";

/** A decision for everyone in the largest class takes far less. */
const MOST_BODY_BYTES = 4_000_000;

/** For how many milliseconds someone who wants only the grades waits for the feedback zip. */
const PATIENCE_FOR_ZIP = 1000;

/** The review's pages and forms, under `/TOKEN/`. Its paths are those of the output folder, so links work in both. */
export function reviewApp(session: ReviewSession, token: string): Hono {
  const { graded } = session;
  const top = `/${token}/`;
  const policy = pagePolicy([OPEN_TARGET, TABLE_SCRIPT]);
  const app = new Hono().use(guard(token), bodyLimit({ maxSize: MOST_BODY_BYTES }));
  const rowNamed = (name: string | undefined, ending = ""): Row | undefined =>
    graded.rows.find(({ fileName }) => fileName + ending === name);

  const show = (
    path: string,
    view: (context: Context) => View | undefined | Promise<View | undefined>,
  ): void => {
    app.get(top + path, (context) =>
      session.alone(async () => {
        const shown = await view(context);
        context.header("content-security-policy", policy);
        return context.html(shellPage(session, top, shown ?? NOT_FOUND), shown ? 200 : 404);
      }),
    );
  };
  show("", ({ req }) => inboxView(session, req.query("flag")));
  show("causes", () => causesView(session));
  show("cause", ({ req }) => causeView(session, req.query("key")));
  show("slips", () => slipsView(session));
  show("adjustments", ({ req }) => adjustmentsView(session, req.query("all") !== undefined));
  show("students", () => {
    const body = html`<main class="class">${studentTableHtml(graded.assignment, graded.rows)}</main>`;
    return { title: "Students", tab: "students", hasTable: true, body };
  });
  show("index.html", () => ({
    title: "Class report",
    tab: "index.html",
    hasTable: true,
    body: classReportHtml(graded.report(), top),
  }));
  show("staff/:name", ({ req }) => {
    const row = rowNamed(req.param("name"), ".html");
    return row && studentView(session, row, req.query("flag"));
  });

  const act = (path: string, action: (form: URLSearchParams, page: string) => Promise<string>): void => {
    app.post(top + path, async (context) => {
      const form = new URLSearchParams(await context.req.text());
      const from = context.req.header("referer")?.split(top)[1] ?? "";
      return context.redirect(top + (await session.alone(() => action(form, from))), 303);
    });
  };
  act("decide", (form, page) => decide(session, form, page));
  act("remove", (form, page) => removeRow(session, form, page).then(() => page));
  act("undo", () => session.undo());

  const script = readFileSync(builtFile(SCRIPT), "utf8");
  app.get(top + SCRIPT, (context) =>
    context.body(script, 200, { "content-type": "text/javascript; charset=utf-8" }),
  );
  app.get(`${top}revision`, (context) => session.alone(() => context.text(session.revision)));
  app.get(`${top}feedback/:name`, (context) => {
    const row = rowNamed(context.req.param("name"), ".html");
    if (!row) return context.notFound();
    return context.html(readFileSync(join(graded.out, studentPaths(row.fileName).feedback), "utf8"));
  });
  app.get(`${top}code/:name/:path{.+}`, (context) => {
    const row = rowNamed(context.req.param("name"));
    const record = row && graded.record(row.student.id);
    const path = `code/${row?.fileName}/${context.req.param("path")}`;
    if (!record || ![...codePathsOf(record, row.fileName).values()].includes(path)) return context.notFound();
    const bytes = readFileSync(join(graded.out, path));
    const type = passiveTypeOf(path, bytes);
    return type ? context.body(bytes, 200, { "content-type": type }) : download(context, path, bytes);
  });
  app.get(`${top}:path{(?:[\\w-]+\\.csv|return/\\w+\\.zip)}`, (context) =>
    session.alone(async () => {
      const file = join(graded.out, context.req.param("path") ?? "");
      await session.flush(file.endsWith(".csv") ? AbortSignal.timeout(PATIENCE_FOR_ZIP) : undefined);
      return existsSync(file) ? download(context, file, readFileSync(file)) : context.notFound();
    }),
  );

  app.onError((error, context) => {
    const isExpected = error instanceof UsageError;
    const text = isExpected ? error.message : `Shipshape failed: ${messageOf(error)}`;
    if ("getResponse" in error) return error.getResponse();
    if (!context.req.header("accept")?.includes("turbo-stream"))
      return context.text(text, isExpected ? 422 : 500);
    // Only the message changes, so that what was typed stays in the form.
    const stream = html`<turbo-stream action="update" target="news"><template>${newsHtml({ text }, top, "refused")}</template></turbo-stream>`;
    return context.body(stream.markup, isExpected ? 422 : 500, {
      "content-type": "text/vnd.turbo-stream.html; charset=utf-8",
    });
  });
  return app;
}

const NOT_FOUND: View = {
  title: "Not found",
  body: html`<main class="class"><div class="empty"><h1>That is no longer here</h1><p>The class has no such student or cause now.</p></div></main>`,
};

function download(context: Context, path: string, bytes: Uint8Array<ArrayBuffer>): Response {
  return context.body(bytes, 200, {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="${basename(path).replaceAll(/[^\w.-]/g, "_")}"`,
  });
}
