// The class that `npm start` grades: a Canvas download, with its usual mess, made from the board-ship samples.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { zipFiles } from "../../grader/support/zip.ts";
import { readSample } from "../samples.ts";

const here = import.meta.dirname;

const sample = async (name: string): Promise<Uint8Array> =>
  (await readSample(`board-ship/${name}`)).get("battleship.py") as Uint8Array;

const zipOf = (files: Record<string, string | Uint8Array>): Promise<Uint8Array> => zipFiles(Object.entries(files));

/** Writes the download into a folder, and gives the paths to pass to `shipshape grade`. */
export async function assembleSampleClass(
  folder: string,
): Promise<{ download: string; roster: string; adjustments: string }> {
  const files = {
    "correct_4101_88001_battleship.py": await sample("correct"),
    "correctgrid_4102_88002_battleship.py": await sample("correct-grid"),
    "correctinazip_4103_88003_homework.zip": await zipOf({
      "homework/Battleship.py": await sample("correct-ship-list"),
      "__MACOSX/homework/._Battleship.py": "resource fork",
    }),
    "fixedonsecondtry_4104_88020_battleship-1.py": await sample("correct-flat-list"),
    "trailingspace_4105_88005_battleship.py": await sample("trailing-space"),
    "trailingspacelate_LATE_4106_88021_battleship.py": await sample("trailing-space"),
    "widemargin_4107_88007_battleship.py": await sample("wide-margin-at-size-10"),
    "twobugs_4108_88008_battleship.py": await sample("two-bugs"),
    "indexerror_4109_88009_battleship.py.txt": await sample("index-error"),
    "misspeltmethod_4110_88010_battleship.py": await sample("misspelt-method"),
    "syntaxerror_4111_88011_battleship.py": await sample("syntax-error"),
    "twoversions_4112_88012_both.zip": await zipOf({
      "battleship.py": await sample("overlap-accepted"),
      "battleship (1).py": await sample("correct"),
    }),
    "worddocument_4113_88013_battleship.docx": "not a program",
  };
  const download = join(folder, "submissions.zip");
  await mkdir(folder, { recursive: true });
  await writeFile(download, await zipOf(files));
  return { download, roster: join(here, "roster.csv"), adjustments: join(here, "adjustments.csv") };
}
