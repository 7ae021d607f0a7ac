import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type OpenOptions, openClass } from "../batch/open-class.ts";
import { passiveTypeOf } from "../batch/pages/documents.ts";
import { classReportHtml } from "../batch/pages/index-page.ts";
import { OPEN_TARGET } from "../batch/pages/staff-view.ts";
import { feedbackPage } from "../batch/pages/student-pages.ts";
import { studentTableHtml, TABLE_SCRIPT } from "../batch/pages/student-table.ts";
import type { Row } from "../batch/records/row.ts";
import { classReport } from "../batch/write-class.ts";
import { Html, html } from "../reports/html/html.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { ownPagesOnly, serveOnLoopback } from "../support/loopback.ts";
import { builtFile } from "../support/paths.ts";
import { decide, forecast, Question } from "./decide.ts";
import { guard, pagePolicy } from "./guard.ts";
import { ReviewSession } from "./session.ts";
import { adjustmentsView, commentsView } from "./views/adjustments.ts";
import { causesView, causeView } from "./views/causes.ts";
import { inboxView } from "./views/inbox.ts";
import { refusalHtml, SCRIPT, shellPage, type View } from "./views/shell.ts";
import { studentView } from "./views/student.ts";

/** The options of `shipshape review`. New decisions go to the last of `adjustments`, which need not exist yet. */
export interface ReviewOptions extends OpenOptions {
  anonymous?: boolean;
  port?: number;
}

/** A review that is being served. */
export interface Review {
  url: string;
  session: ReviewSession;
  /** Stops serving, and brings the class's files up to date. */
  close(): Promise<void>;
}

/** Serves the output folder of `grade` on loopback, with controls. */
export async function serveReview(out: string, options: ReviewOptions = {}): Promise<Review> {
  const session = new ReviewSession(await openClass(out, options), options.anonymous);
  const token = randomBytes(18).toString("base64url");
  const listener = getRequestListener(reviewApp(session, token).fetch, { overrideGlobalObjects: false });
  const server = await serveOnLoopback(listener, options.port);
  return {
    url: `${server.url}${token}/`,
    session,
    async close() {
      await server.close();
      await session.close();
    },
  };
}

/** A decision for everyone in the largest class takes far less. */
const MOST_BODY_BYTES = 4_000_000;

/** For how many milliseconds someone who wants only the grades waits for the feedback zip. */
const PATIENCE_FOR_ZIP = 1000;

/** The review's pages and forms, under `/TOKEN/`. Its paths are those of the output folder, so links work in both. */
function reviewApp(session: ReviewSession, token: string): Hono {
  const { open } = session;
  const top = `/${token}/`;
  const policy = pagePolicy([OPEN_TARGET, TABLE_SCRIPT]);
  const app = new Hono().use(ownPagesOnly("review"), guard(token), bodyLimit({ maxSize: MOST_BODY_BYTES }));
  const rowAt = ({ req }: Context): Row | undefined =>
    session.shown.rows.find(({ fileName }) => `${fileName}.html` === req.param("name"));

  const show = (path: string, view: (context: Context) => View | undefined | Promise<View>): unknown =>
    app.get(top + path, (context) =>
      session.alone(async () => {
        const shown = await view(context);
        context.header("content-security-policy", policy);
        return context.html(shellPage(session, top, shown ?? NOT_FOUND), shown ? 200 : 404);
      }),
    );
  show("", ({ req }) => inboxView(session.shown, req.query("flag")));
  show("causes", () => causesView(session.shown));
  show("cause", ({ req }) => causeView(session.shown, req.query("key")));
  show("comments", () => commentsView(session.shown));
  show("adjustments", ({ req }) => adjustmentsView(session, req.query("all") !== undefined));
  show("students", () => {
    const body = html`<main class="class">${studentTableHtml(session.shown.assignment, session.shown.rows)}</main>`;
    return { title: "Students", tab: "students", hasTable: true, body };
  });
  show("staff/:name", (context) => {
    const row = rowAt(context);
    return row && studentView(session.shown, row, context.req.query());
  });

  const post = (
    path: string,
    answer: (form: URLSearchParams, context: Context) => Promise<Response>,
  ): unknown =>
    app.post(top + path, async (context) => {
      const form = new URLSearchParams(await context.req.text());
      return session.alone(() => answer(form, context));
    });
  post("decide", async (form, context) => {
    const page = context.req.header("referer")?.split(top)[1] ?? "";
    return context.redirect(top + (await decide(session, form, page)), 303);
  });
  post("undo", async (_, context) => context.redirect(top + (await session.undo()), 303));
  // A form that is half filled in has no forecast, which is no fault.
  post("forecast", async (form, context) => context.text(await forecast(session, form).catch(() => "")));

  const script = readFileSync(builtFile(SCRIPT), "utf8");
  app.get(top + SCRIPT, (context) =>
    context.body(script, 200, { "content-type": "text/javascript; charset=utf-8" }),
  );
  app.get(`${top}revision`, (context) => session.alone(() => context.text(session.revision)));
  app.get(`${top}feedback/:name`, (context) => {
    const [{ shown }, row] = [session, rowAt(context)];
    if (!row) return context.notFound();
    const { record, files } = shown.work(row);
    return context.html(String(shown.about(row, new Html(feedbackPage(record, files)))));
  });
  app.get(`${top}document/:hash/:name`, (context) => {
    const { hash = "", name = "" } = context.req.param();
    const bytes = open.graded.store.findDocument(hash);
    if (!bytes) return context.notFound();
    const type = passiveTypeOf(name, bytes);
    return type
      ? context.body(Buffer.from(bytes), 200, { "content-type": type })
      : download(context, name, bytes);
  });

  // The report and the files to upload name everyone.
  if (!session.shown.isAnonymous) {
    show("index.html", () => ({
      title: "Class report",
      tab: "index.html",
      hasTable: true,
      body: classReportHtml(classReport(open.graded, open.earlier), top),
    }));
    app.get(`${top}:path{(?:[\\w-]+\\.csv|return/\\w+\\.zip)}`, (context) =>
      session.alone(async () => {
        const file = join(open.out, context.req.param("path") ?? "");
        await open.flush(file.endsWith(".csv") ? AbortSignal.timeout(PATIENCE_FOR_ZIP) : undefined);
        return existsSync(file) ? download(context, file, readFileSync(file)) : context.notFound();
      }),
    );
  }

  app.onError((error, context) => {
    if ("getResponse" in error) return error.getResponse();
    const text = session.shown.message(
      error instanceof UsageError ? error.message : `Shipshape failed: ${messageOf(error)}`,
    );
    const status = error instanceof Question ? 409 : error instanceof UsageError ? 422 : 500;
    if (!context.req.header("accept")?.includes("turbo-stream")) return context.text(text, status);
    // Only the message changes, so that what was typed stays in the form.
    const refusal = refusalHtml(text, error instanceof Question ? error.form : undefined);
    const stream = html`<turbo-stream action="update" target="news"><template>${refusal}</template></turbo-stream>`;
    return context.body(stream.markup, status, {
      "content-type": "text/vnd.turbo-stream.html; charset=utf-8",
    });
  });
  return app;
}

const NOT_FOUND: View = {
  title: "Not found",
  body: html`<main class="class"><div class="empty"><h1>That is no longer here</h1><p>The class has no such student or cause now.</p></div></main>`,
};

function download(context: Context, path: string, bytes: Uint8Array): Response {
  return context.body(Buffer.from(bytes), 200, {
    "content-type": "application/octet-stream",
    "content-disposition": `attachment; filename="${basename(path).replaceAll(/[^\w.-]/g, "_")}"`,
  });
}
