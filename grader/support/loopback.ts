import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { MiddlewareHandler } from "hono";
import { UsageError } from "./errors.ts";

/** The `Host` of a request that is meant for this machine. Another site's name can be made to point here too. */
export const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/** Lets through only requests that name this machine and come from no other site's page. Nothing is cached. */
export const ownPagesOnly =
  (what: string): MiddlewareHandler =>
  async (context, next) => {
    const { host = "", origin } = context.req.header();
    const isVisit = origin === undefined && ["GET", "HEAD"].includes(context.req.method);
    context.header("cache-control", "no-store");
    context.header("x-content-type-options", "nosniff");
    if (!LOOPBACK_HOST.test(host)) return context.text(`Open the ${what} at 127.0.0.1 or localhost.`, 403);
    if (isVisit || origin === `http://${host}`) return next();
    return context.text(`Only the ${what}'s own pages may ask for this.`, 403);
  };

/** A server that only this machine can reach. */
export interface LoopbackServer {
  url: string;
  close(): Promise<void>;
}

/** Starts to serve on 127.0.0.1. Port 0 is any free one. */
export async function serveOnLoopback(listener: RequestListener, port = 0): Promise<LoopbackServer> {
  const server = createServer(listener);
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`;
    throw new UsageError(`Port ${port} ${why}. Choose another with --port, or leave that out.`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
