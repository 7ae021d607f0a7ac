// The licence notices that go with the bundles: the packs copy them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import manifest from "../package.json" with { type: "json" };

// Packs copy Pyodide's files as they are, and its package has no licence file.
const PYODIDE = `pyodide ${manifest.dependencies.pyodide} (MPL-2.0)

The files in a pyodide/ folder, where there is one, are Pyodide, unmodified.
Its source is at https://github.com/pyodide/pyodide, under the Mozilla Public
License 2.0 (https://mozilla.org/MPL/2.0/). It includes Python, which is
Copyright (c) 2001 Python Software Foundation; All Rights Reserved, under the
PSF License (https://docs.python.org/3/license.html).`;

/** Our own licence, and that of every package that has code in these builds. */
export function noticesFor(metafiles: readonly Metafile[]): string {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = inputs.flatMap(
    (path) => /^(?:\(disabled\):)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  const notices = [noticeOf("."), ...[...new Set(folders)].sort().map(noticeOf), PYODIDE];
  return `${notices.join(`\n\n${"-".repeat(78)}\n\n`)}\n`;
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  const text = file
    ? readFileSync(join(folder, file), "utf8")
    : `By ${author?.name ?? author ?? "its authors"}.`;
  return `${name} ${version} (${license})\n\n${text.trim()}`;
}
