import { randomBytes } from "node:crypto";
import { getRequestListener } from "@hono/node-server";
import { type OpenOptions, openClass } from "../batch/open-class.ts";
import { serveOnLoopback } from "../support/loopback.ts";
import { reviewApp } from "./app.ts";
import { ReviewSession } from "./session.ts";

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
