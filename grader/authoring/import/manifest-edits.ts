// What an import changes in assignment.yaml. Its comments and layout stay.
import { isMap, isPair, isScalar, type Scalar, visit } from "yaml";
import { type Edit, lineStart } from "../../edits/edit.ts";
import type { Folder } from "../folder.ts";
import { FIRST_POINTS } from "../starting-files.ts";
import { editManifest } from "../yaml/saved-text.ts";
import type { ImportJob } from "./imported-file.ts";

/** Gives each section what its rules and the weights of its other cases add up to. */
export async function takeWeightsAsPoints({ folder, assignment: { sections } }: ImportJob): Promise<void> {
  await editManifest(folder, (manifest) =>
    sections.flatMap(({ byHand, rules = [], cases }, index) => {
      const weights = cases.flatMap(({ rule, weight }) => (rule === undefined ? weight : []));
      const sum = [...weights, ...rules.map(({ points }) => points)].reduce((a, b) => a + b, 0);
      const node = manifest.getIn(["sections", index, "points"], true);
      return byHand || !isScalar(node) ? [] : replacing(node, `${Number(sum.toFixed(6))}`);
    }),
  );
}

/** Comments out each section that has no case, and is still as `init` wrote it: it was for a helper of the model solution's. */
export async function dropUntestedSections({
  folder,
  assignment: { sections },
  notes,
}: ImportJob): Promise<void> {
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
  if (dropped.length > 0)
    notes.push(`No test is for ${dropped.join(", ")}, so that is now a comment in assignment.yaml.`);
}

/** Gives a file that students hand in another path. */
export async function renameHandedIn(folder: Folder, moves: ReadonlyMap<string, string>): Promise<void> {
  await editManifest(folder, (manifest) => {
    const edits: Edit[] = [];
    visit(manifest, {
      Scalar(_, node, above) {
        const path = /^files?$/.test(`${above.findLast(isPair)?.key}`) && moves.get(`${node.value}`);
        if (path) edits.push(replacing(node, path));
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
