import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSample } from "../../../submissions/samples.ts";
import { familyOf } from "../../battleship/generators/family.ts";
import { judges } from "../../battleship/judges/registry.ts";
import { locateSubmission } from "../../intake/locate.ts";
import { isCaseFile } from "../../suite/folder-layout.ts";
import { toBytes } from "../../support/files.ts";
import { runner, secondRunner } from "../fixtures/bench.ts";
import { assignmentSoFar, type Folder, readFolder } from "../folder.ts";
import { type NewFile, newFileText } from "../new-cases.ts";
import { validate } from "../validate.ts";
import { searchAgainst, withRivals } from "./find-departure.ts";
import { randomGames } from "./random-cases.ts";

/** A bundled assignment without its cases, so that every bug is news to it. */
async function emptied(id: string): Promise<Folder> {
  const { path, files } = await readFolder(id, judges);
  return { path, judges, files: new Map([...files].filter(([name]) => !isCaseFile(name))) };
}
const folders = {
  "board-ship": await emptied("board-ship"),
  "computer-opponent": await emptied("computer-opponent"),
};
const whole = await readFolder("board-ship", judges);
const textOf = (folder: Folder, file: NewFile) => newFileText(folder, join(folder.path, "new.yaml"), file);

describe("fixtures", () => {
  test.each([
    ["board-ship", undefined, "full-game"],
    ["board-ship", "rotate", "rotate"],
    ["computer-opponent", undefined, "harder-computer"],
    ["computer-opponent", "get-hits", "get-hits"],
  ])("for %s, section %s, are valid and follow from the seed", async (id, section, landsIn) => {
    const folder = folders[id];
    const [text, again, other] = [await made(1), await made(1), await made(2)];
    async function made(seed: number) {
      return textOf(
        folder,
        await randomGames(folder, runner, {
          family: familyOf(assignmentSoFar(folder)),
          seed,
          count: 2,
          section,
        }),
      ).replace(/^#.*/gm, "");
    }
    expect(again).toBe(text);
    expect(other).not.toBe(text);
    const files = new Map([...folder.files, ["new.yaml", toBytes(text)]]);
    const { assignment, problems } = await validate({ ...folder, files }, runner);
    expect(problems.filter(({ at }) => at.file === "new.yaml")).toEqual([]);
    expect(assignment?.sections.find(({ id }) => id === landsIn)?.cases).toHaveLength(2);
  });
});

describe("against a submission", () => {
  async function against(id: string, sample: string, section?: string, wantsOthers = false) {
    const folder = folders[id] ?? whole;
    const submission = locateSubmission(
      assignmentSoFar(folder),
      sample,
      await readSample(`${assignmentSoFar(folder).id}/${sample}`),
    );
    return withRivals(folder, submission, [runner, secondRunner], async (rivals) => {
      const find = await searchAgainst(folder, rivals, {
        family: familyOf(assignmentSoFar(folder)),
        seed: 1,
        section,
      });
      const others = find && wantsOthers ? await find.others() : [];
      return (
        find && { ...find, text: textOf(folder, find.file), others: others.map((other) => other.section.id) }
      );
    });
  }

  test("varies a case where no game is needed, and keeps the legal call beside the assert", async () => {
    const find = await against("whole", "size-0-accepted", "board-init");
    expect(find).toMatchObject({ section: { id: "board-init" }, isCaught: true });
    expect(find?.text.split("steps:\n")[1].replaceAll(/^ {6}/gm, "")).toMatch(
      /^- run: Board\(\d+\)\n {2}raises: nothing\n- run: Board\(0\)\n {2}raises: AssertionError\n$/,
    );
  });

  test("blames the method that has the bug, not one that relies on it", async () => {
    const find = await against("board-ship", "borrowed-check-missing", undefined, true);
    expect(find).toMatchObject({ section: { id: "has-been-used" }, others: ["attempt-move"] });
  });

  test("shoots at an unprinted board only where that is the bug", async () => {
    expect(await against("board-ship", "shots-need-print", "board-print")).toBeUndefined();
    expect((await against("board-ship", "shots-need-print", "attempt-move"))?.text).not.toContain("print");
    expect((await against("board-ship", "repeat-accepted", "attempt-move"))?.text).toMatch(
      /try: board.print\(\)\n +- run: board.attempt_move.*\n +raises: nothing/,
    );
  });

  test("is strict about whitespace only where the bug is whitespace", async () => {
    expect((await against("board-ship", "large-rows-upside-down", "board-print-large"))?.text).toContain(
      "whitespace: all",
    );
    expect((await against("board-ship", "ship-padded-to-11", "ship-print"))?.text).toContain(
      "whitespace: trailing",
    );
  });

  test("writes a bot's position", async () => {
    const find = await against("computer-opponent", "ignores-lines", "harder-computer");
    expect(find?.text).toMatch(/judge: shot-position[\s\S]*shots: \[\(\d, \d\), \(\d, \d\)\]/);
    expect(find?.failure?.kind).toBe("judge");
  });

  test("finds nothing in a correct solution, and names a file that does not load", async () => {
    expect(await against("board-ship", "correct-grid", "rotate")).toBeUndefined();
    await expect(against("board-ship", "syntax-error")).rejects.toThrow("has a syntax error");
  });
});
