// What an import changes in assignment.yaml. Its comments and layout stay.
import { join } from "node:path";
import { type Document, isMap, isScalar, parseDocument, type Scalar, visit } from "yaml";
import { type Edit, lineStart } from "../../edits/edit.ts";
import { decodeText } from "../../suite/decode-text.ts";
import { MANIFEST_NAMES } from "../../suite/folder-layout.ts";
import { assignmentSoFar, type Folder } from "../folder.ts";
import { FIRST_POINTS } from "../starting-files.ts";
import { replaceFile } from "../write-files.ts";
import { spliceSaved } from "../yaml/saved-text.ts";

/** Gives each section what its rules and the weights of its other cases add up to. */
export async function takeWeightsAsPoints(folder: Folder): Promise<void> {
  const { sections } = assignmentSoFar(folder);
  await editManifest(folder, (manifest) =>
    sections.flatMap(({ byHand, rules = [], cases }, index) => {
      const weights = cases.flatMap(({ rule, weight }) => (rule === undefined ? weight : []));
      const sum = [...weights, ...rules.map(({ points }) => points)].reduce((a, b) => a + b, 0);
      const node = manifest.getIn(["sections", index, "points"], true);
      return byHand || !isScalar(node) ? [] : replacing(node, `${Number(sum.toFixed(6))}`);
    }),
  );
}

/** Comments out each section that has no case, and is still as `init` wrote it. Gives their ids. */
export async function dropUntestedSections(folder: Folder): Promise<string[]> {
  const { sections } = assignmentSoFar(folder);
  const dropped: string[] = [];
  await editManifest(folder, (manifest, text) =>
    sections.flatMap(({ id, title, points, covers, cases, rules, byHand }, index) => {
      const node = manifest.getIn(["sections", index], true);
      const isUntouched = points === FIRST_POINTS && title === covers[0] && !rules && !byHand;
      if (cases.length > 0 || !isUntouched || !isMap(node) || node.flow || !node.range) return [];
      dropped.push(id);
      const [from, to] = [lineStart(text, node.range[0]), node.range[1]];
      return { from, to, text: text.slice(from, to).replaceAll(/^(?=.)/gm, "#") };
    }),
  );
  return dropped;
}

/** Gives files that students hand in other paths. */
export async function renameHandedIn(folder: Folder, moves: ReadonlyMap<string, string>): Promise<void> {
  await editManifest(folder, (manifest) => {
    const edits: Edit[] = [];
    visit(manifest, {
      Pair(_, { key, value }) {
        if (!isScalar(key) || !/^files?$/.test(`${key.value}`)) return;
        visit(value as Scalar, {
          Scalar(_key, node) {
            const path = moves.get(`${node.value}`);
            if (path) edits.push(replacing(node, path));
          },
        });
      },
    });
    return edits;
  });
}

const replacing = ({ range }: Scalar, text: string): Edit => ({
  from: range?.[0] ?? 0,
  to: range?.[1] ?? 0,
  text,
});

async function editManifest(
  { path, files }: Folder,
  editsFor: (manifest: Document, text: string) => Edit[],
): Promise<void> {
  for (const [name, saved] of [...files].filter(([file]) => MANIFEST_NAMES.includes(file))) {
    const text = decodeText(name, saved, () => {}) ?? "";
    const edits = editsFor(parseDocument(text), text);
    if (edits.length > 0) await replaceFile(join(path, name), saved, spliceSaved(saved, edits));
  }
}
