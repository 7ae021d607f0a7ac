import type { Imported } from "../../authoring/import/import.ts";
import type { Section } from "../../model/assignment.ts";
import { maximumOf } from "../../model/points.ts";
import { formatProblems } from "../../suite/problem.ts";
import { counted } from "../../support/wording.ts";

/** What an import did, for the terminal. */
export function importText({ written, copied, present, notes, problems, sections }: Imported): string {
  const count = written.flatMap((file) => file.sections).length;
  const shares = (ids: string[]): string[] =>
    [...new Set(ids)].map((id) => `${counted(ids.filter((one) => one === id).length, "case")} in ${id}`);
  const lines = [
    copied.length > 0 && `Copied ${listed(copied)}.`,
    ...written.map((file) => `Wrote ${file.path}: ${shares(file.sections).join(", ")}.`),
    ...present.map((file) => `Kept ${file}, which exists. Delete it to import it again.`),
    ...notes,
    formatProblems(problems),
    `Imported ${counted(count, "case")}, with ${counted(problems.length, "problem")}.`,
    count > 0 && pointsText(sections),
  ];
  return lines.filter(Boolean).join("\n");
}

/** Code is named, since a TA must see that no answer is among it. Data is counted where there is much. */
function listed(paths: readonly string[]): string {
  const data = paths.filter((path) => !path.endsWith(".py"));
  if (data.length <= 5) return paths.join(", ");
  return [...paths.filter((path) => path.endsWith(".py")), counted(data.length, "data file")].join(", ");
}

function pointsText(sections: readonly Section[]): string {
  const width = Math.max(...sections.map(({ id }) => id.length));
  const rows = sections.map(({ id, points, cases, byHand }) => {
    const isUnearnable = !byHand && points > 0 && cases.every(({ weight }) => weight === 0);
    const lack = isUnearnable ? ", but no scored case yet: write one, or take it out of assignment.yaml" : "";
    return `  ${id.padEnd(width)}  ${counted(points, "point")}${lack}`;
  });
  return [`The assignment has ${counted(maximumOf(sections), "point")}:`, ...rows].join("\n");
}
