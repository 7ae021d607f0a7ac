// The first files of a new assignment: a working example, or a TA's model solution with a section for each part.
import type { SyntaxNode } from "@lezer/common";
import { readPath } from "../intake/read-path.ts";
import { decodeText } from "../suite/decode-text.ts";
import { UsageError } from "../support/errors.ts";
import { type Files, toBytes } from "../support/files.ts";
import { type Defined, definitionsIn } from "../syntax/definitions.ts";
import { parsePython, textOf } from "../syntax/tree.ts";

const EXAMPLE_SOLUTION = `def greet(name: str) -> str:
    return "Hello, " + name + "!"
`;

const EXAMPLE_CASES = `# Any other YAML file in this folder is a case file like this one.
section: greet
cases:
  - name: a greeting has the name in it
    steps:
      - run: greet("world")
        returns: Hello, world!
`;

/** What each section is worth until a TA shares out the points. */
export const FIRST_POINTS = 10;

const NOT_HANDED_IN = /(^|\/)(tests?\/|test[^/]*$|[^/]*_test\.py$|conftest\.py$|__init__\.py$)/;

/** `solution` is the path of a Python file, or of a folder of them. */
export async function startingFiles(name: string, solution?: string): Promise<Files> {
  const given =
    solution === undefined ? [["homework.py", toBytes(EXAMPLE_SOLUTION)] as const] : await filesAt(solution);
  const modules = given.filter(
    ([path]) => path.endsWith(".py") && (given.length === 1 || !NOT_HANDED_IN.test(path)),
  );
  if (modules.length === 0) throw new UsageError(`${solution} has no Python file to be the model solution.`);
  const ids = new Set<string>();
  const sections = modules.flatMap(([file, bytes]) =>
    partsOf(file, decodeText(file, bytes, () => {}) ?? "").map(({ title, covers }) => {
      const id = slug(ids.has(slug(title)) ? `${file.slice(0, -3)} ${title}` : title);
      ids.add(id);
      const lines = [`- id: ${scalar(id)}`, `  title: ${scalar(title)}`, `  points: ${FIRST_POINTS}`];
      if (modules.length > 1) lines.push(`  file: ${scalar(file)}`);
      if (covers.length > 0) lines.push(`  covers: [${covers.map(scalar).join(", ")}]`);
      return lines.map((line) => `  ${line}\n`).join("");
    }),
  );
  const manifest = `format: 1
id: ${slug(name.toLowerCase())}
title: ${JSON.stringify(name)}
# What a student hands in. The model solution has the same names, under solution/.
files: [${modules.map(([file]) => scalar(file)).join(", ")}]
sections:
${sections.join("")}`;
  return new Map([
    ["assignment.yaml", toBytes(manifest)],
    ...(solution === undefined ? [["cases.yaml", toBytes(EXAMPLE_CASES)] as const] : []),
    ...modules.map(([file, bytes]) => [`solution/${file}`, bytes] as const),
  ]);
}

/** A file that is named comes without its neighbours. */
async function filesAt(path: string): Promise<[string, Uint8Array][]> {
  const upload = await readPath(path);
  return [...upload].filter(([file]) => upload.chosen?.includes(file) ?? true);
}

const scalar = (text: string): string =>
  /^(?!(true|false|null)$)[a-z][\w./-]*$/i.test(text) ? text : JSON.stringify(text);

const slug = (text: string): string =>
  text
    .replaceAll(/(?<=[a-z])[A-Z]/g, "-$&")
    .normalize("NFKD")
    .replaceAll(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-") ?? "homework";

/** Each public function and class of a module. One that has none is a program, and a part as a whole. */
function partsOf(file: string, source: string): { title: string; covers: string[] }[] {
  const publicIn = (parent: SyntaxNode): Defined[] =>
    definitionsIn(parent, source).filter(
      ({ name }, index, all) => !name.startsWith("_") && all.findIndex((one) => one.name === name) === index,
    );
  const isPart = ({ name, node }: Defined): boolean => {
    const bases = node.getChild("ArgList");
    return name !== "main" && !(bases && /Error|Exception|Enum/.test(textOf(bases, source)));
  };
  const parts = publicIn(parsePython(source).topNode)
    .filter(isPart)
    .map(({ name, isClass, node }) => ({
      title: name,
      covers: [name, ...(isClass ? publicIn(node) : []).map((method) => `${name}.${method.name}`)],
    }));
  return parts.length > 0 ? parts : [{ title: file, covers: [] }];
}
