import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { LOOPBACK_HOST } from "../support/loopback.ts";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** What a page may do if its route says nothing else: show itself, and no more. */
const INERT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

/** The policy of the review's own pages, which may run their script and these inline ones. */
export function pagePolicy(inlineScripts: readonly string[]): string {
  const hashes = inlineScripts.map((script) => `'sha256-${digest(script).toString("base64")}'`).join(" ");
  return `default-src 'none'; script-src 'self' ${hashes}; style-src 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;
}

/**
 * Lets through only requests that name this machine, come from no other origin, and start with the token.
 * The token is in the path because a cookie would also go to every other port of this machine.
 */
export function guard(token: string): MiddlewareHandler {
  return async (context, next) => {
    const { host = "", origin } = context.req.header();
    const refusal = (): string | undefined => {
      // Another site's name can be made to point here, and another site's page can post here.
      if (!LOOPBACK_HOST.test(host)) return "Open the review at 127.0.0.1 or localhost.";
      const isReading = ["GET", "HEAD"].includes(context.req.method);
      if (origin !== `http://${host}` && !(isReading && origin === undefined))
        return "Only the review's own pages may ask for this.";
      if (!timingSafeEqual(digest(context.req.path.split("/")[1] ?? ""), digest(token)))
        return "Open the whole address that shipshape review printed. It is new each time the command starts.";
    };
    const why = refusal();
    if (why) context.res = context.text(why, 403);
    else await next();
    const { headers } = context.res;
    if (!headers.has("content-security-policy")) headers.set("content-security-policy", INERT_POLICY);
    headers.set("cache-control", "no-store");
    headers.set("cross-origin-resource-policy", "same-origin");
    headers.set("referrer-policy", "same-origin");
    headers.set("x-content-type-options", "nosniff");
  };
}
