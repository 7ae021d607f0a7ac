import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { decodeText } from "../../suite/decode-text.ts";
import type { Report } from "../../suite/problem.ts";
import { UsageError } from "../../support/errors.ts";
import type { ScriptTest } from "./scripts.ts";

/** A Python file with no expected output beside it. `file` is a path from the current folder. */
export interface PythonSource {
  file: string;
  text: string;
}

const MAX_SOURCE_BYTES = 5_000_000;
const ENDINGS = [".py", ".stdin", ".out"];

/** Reads a folder of tests, or one, and reports each file that has lost its partner, unless `isTaken` takes it. */
export async function readSources(
  path: string,
  report: Report,
  isTaken: (source: PythonSource) => boolean,
): Promise<ScriptTest[]> {
  if (!existsSync(path)) throw new UsageError(`There is no file or folder ${path}.`);
  const isFolder = (await stat(path)).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const names = (await readdir(folder)).filter((name) => !name.startsWith(".") || name === basename(path));
  const wanted = names.filter((name) => isFolder || parse(name).name === parse(path).name).sort();
  // A file that is named on the command line may have any ending.
  const endingOf = (name: string): string | undefined =>
    ENDINGS.find((ending) => name.toLowerCase().endsWith(ending)) ??
    (!isFolder && name === basename(path) ? ".py" : undefined);

  const scripts: ScriptTest[] = [];
  for (const name of new Set(wanted.filter(endingOf).map((file) => parse(file).name))) {
    const paths = ENDINGS.map((ending) =>
      wanted.find((file) => parse(file).name === name && endingOf(file) === ending),
    ).map((file) => file && join(folder, file));
    const texts = await Promise.all(paths.map((file) => (file ? readText(file, report) : undefined)));
    if (paths.some((file, index) => file && texts[index] === undefined)) continue;
    const [code, stdin, output] = texts;
    const file = paths.find(Boolean) ?? name;
    const at = { file, line: 1, column: 1 };
    if (output === undefined && code !== undefined && isTaken({ file, text: code })) continue;
    if (output !== undefined && (code ?? stdin) !== undefined)
      scripts.push({ file, name, code, stdin, output });
    else if (output !== undefined)
      report({
        at,
        message: "Not imported: no test goes with this output.",
        fix: `Put ${name}.py or ${name}.stdin beside it.`,
      });
    else if (stdin !== undefined || /^test[-_]/i.test(name))
      report({
        at,
        message: "Not imported: this test has no expected output.",
        fix: `Put ${name}.out beside it.`,
      });
  }
  return scripts;
}

async function readText(file: string, report: Report): Promise<string | undefined> {
  if ((await stat(file)).size <= MAX_SOURCE_BYTES) return decodeText(file, await readFile(file), report);
  report({
    at: { file, line: 1, column: 1 },
    message: "Not imported: this file is larger than the limit of 5 MB.",
    fix: "Split it.",
  });
  return undefined;
}
