import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { builtFile } from "../../../support/paths.ts";
import { chromiumPath } from "../../../testing/machine.ts";
import { steps, workspace } from "../../javascript/fixtures/sessions.ts";
import { PYODIDE_FILES, pyodideFolder } from "./pyodide-files.ts";
import { nameOnTheWeb, PYODIDE_BYTES } from "./pyodide-names.ts";

const SOURCE = `
def one(): return 1
def loop():
    while True: pass
def loop_in_c(): return sum(range(2**31 - 1))
def deep(n): return n and deep(n - 1) + 1
def endless(): return endless()
class Knot:
    def __str__(self): return str(self)
def knot(): return str(Knot())
def connect(port):
    import socket; socket.socket().connect(("127.0.0.1", port))
`;

/** A static host that sets no header but the type. */
async function serve(requests) {
  const entryPoints = [join(import.meta.dirname, "browser-runner.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, globalName: "library", write: false });
  const files = {
    "/course/": '<link rel="icon" href="data:,"><script src="runner.js"></script>',
    "/course/runner.js": outputFiles[0].text,
    "/course/worker.js": readFileSync(builtFile("python-worker.js")),
  };
  for (const name of PYODIDE_FILES)
    files[`/course/pyodide/${nameOnTheWeb(name)}`] = readFileSync(join(pyodideFolder(), name));
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(url in files ? 200 : 404, {
      "content-type": /js$/.test(url) ? "text/javascript" : "text/html",
    });
    response.end(files[url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return server.address().port;
}

test.skipIf(!chromiumPath)("a page runs Python, survives its hangs, and downloads it once", async () => {
  const requests = [];
  const port = await serve(requests);
  const browser = await chromium.launch({ executablePath: chromiumPath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${port}/course/`);
  const jobs = [
    ...["loop()", "loop_in_c()"].map((line) => steps("a.py", [line], { cpuSeconds: 0.05 })),
    ...["one()", "deep(900)", "endless()", `connect(${port})`, "knot()", "one()"].map((line) =>
      steps("a.py", [line], { cpuSeconds: 20 }),
    ),
  ];

  const { outcomes, progress, fault } = await page.evaluate(
    async ([empty, source, jobs]) => {
      let progress = null;
      const onProgress = (latest) => {
        progress = latest;
      };
      const runner = library.openBrowserRunner({ workerUrl: "worker.js", pyodideUrl: "pyodide", onProgress });
      await runner.warmUp();
      const session = await runner.open({
        ...empty,
        files: new Map([["a.py", new TextEncoder().encode(source)]]),
      });
      const outcomes = [];
      for (const job of jobs) {
        const [{ stop, steps }] = await session.run([job]);
        outcomes.push(stop?.reason ?? steps[0].error?.type ?? steps[0].value);
      }
      await runner.close();
      const broken = library.openBrowserRunner({ workerUrl: "gone.js", pyodideUrl: "pyodide" });
      return { outcomes, progress, fault: await broken.warmUp().catch((error) => error.message) };
    },
    [{ ...workspace({ "a.py": "" }, { limits: { cpuSeconds: 20 } }), files: [] }, SOURCE, jobs],
  );

  expect(outcomes).toEqual(["cpu", "cpu", 1, 900, "RecursionError", "PermissionError", "RecursionError", 1]);
  expect(progress).toEqual({ loaded: PYODIDE_BYTES, total: PYODIDE_BYTES });
  expect(requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(fault).toContain("gone.js did not load");
});
