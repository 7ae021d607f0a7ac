// Bundles into dist/. Programs are found by name, anywhere under grader/:
// NAME.node.ts becomes dist/NAME.mjs, and NAME.browser.ts becomes dist/NAME.js. Each is self-contained.
import { chmod, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { noticesFor } from "./notices.ts";
import { preparseAssignments } from "./preparse.ts";

process.chdir(resolve(import.meta.dirname, ".."));

// Vitest reads `?raw` imports as text by itself; this teaches esbuild the same.
const rawText: Plugin = {
  name: "raw-text",
  setup(plugin) {
    plugin.onResolve({ filter: /\?raw$/ }, async ({ path, resolveDir, kind }) => ({
      ...(await plugin.resolve(path.slice(0, -"?raw".length), { resolveDir, kind })),
      suffix: "?raw",
    }));
    plugin.onLoad({ filter: /./ }, async ({ path, suffix }) =>
      suffix === "?raw" ? { contents: await readFile(path), loader: "text" } : undefined,
    );
  },
};

const common: BuildOptions = {
  bundle: true,
  format: "esm",
  outdir: "dist",
  plugins: [rawText],
  metafile: true,
};
const forNode: BuildOptions = {
  ...common,
  platform: "node",
  target: "node20",
  outExtension: { ".js": ".mjs" },
  // These read files that lie beside them.
  external: ["pyodide", "pdfkit", "fontkit"],
  // Bundled CommonJS libraries read __filename, and call require() for Node's own modules.
  define: { __filename: "import.meta.filename" },
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

const sources = await readdir("grader", { recursive: true });
const programs = (suffix: string): Record<string, string> =>
  Object.fromEntries(
    sources.filter((path) => path.endsWith(suffix)).map((path) => [basename(path, suffix), `grader/${path}`]),
  );

await rm("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...forNode,
    entryPoints: {
      shipshape: "grader/cli/main.ts",
      index: "grader/index.ts",
      reference: "reference/index.ts",
    },
    splitting: true,
    chunkNames: "chunk-[hash]",
  }),
  // These go into the packs for students, so they are minified and have no source maps.
  build({ ...forNode, entryPoints: programs(".node.ts"), minify: true }),
  build({
    ...common,
    entryPoints: programs(".browser.ts"),
    platform: "browser",
    target: "es2022",
    minify: true,
  }),
]);
await writeFile(
  "dist/THIRD-PARTY-NOTICES.txt",
  noticesFor(results.flatMap(({ metafile }) => metafile ?? [])),
);
await preparseAssignments();
await chmod("dist/shipshape.mjs", 0o755);
