import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** What a page may do if its route says nothing else: show itself, and no more. */
const INERT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

/** The policy of the review's own pages, which may run their script and these inline ones. */
export function pagePolicy(inlineScripts: readonly string[]): string {
  const hashes = inlineScripts.map((script) => `'sha256-${digest(script).toString("base64")}'`).join(" ");
  return `default-src 'none'; script-src 'self' ${hashes}; style-src 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;
}

/** Lets through only requests that start with the token. It is in the path, since a cookie would go to every port. */
export function guard(token: string): MiddlewareHandler {
  return async (context, next) => {
    context.header("content-security-policy", INERT_POLICY);
    context.header("cross-origin-resource-policy", "same-origin");
    context.header("referrer-policy", "same-origin");
    if (timingSafeEqual(digest(context.req.path.split("/")[1] ?? ""), digest(token))) return next();
    const why =
      "Open the whole address that shipshape review printed. It is new each time the command starts.";
    return context.text(why, 403);
  };
}
