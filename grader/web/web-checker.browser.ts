// The program of the static site: the grader's own engine, on Pyodide in a worker.

import { judges } from "../battleship/judges/registry.ts";
import { Referee } from "../battleship/play/duel/referee.ts";
import { mountGame } from "../battleship/play/page/game.ts";
import { openStage } from "../battleship/play/stage.ts";
import type { PackedAssignment } from "../intake/packed-assignment.ts";
import { gradeWork } from "../library/grade-work.ts";
import type { Submission } from "../model/submission.ts";
import { openBrowserRunner } from "../runners/python/embedded/browser-runner.ts";
import { UsageError } from "../support/errors.ts";
import { onFiles, type Picked } from "./picked-files.ts";
import { readPicked } from "./read-picked.ts";
import { SITE_FILES } from "./site-files.ts";
import {
  clearOutcome,
  part,
  showError,
  showMarkOf,
  showProgress,
  showResult,
  showStatus,
  showView,
} from "./site-view.ts";

const HOW_TO_MEND =
  "This page cannot see what you save. Drop your mended files on it, come back to this game, and retry.";

const urlOf = (name: string): string => new URL(name, import.meta.url).href;

async function fetchAssignment(): Promise<PackedAssignment> {
  const response = await fetch(urlOf(SITE_FILES.assignment), { cache: "no-cache" });
  if (!response.ok) throw new Error(`The site did not give ${SITE_FILES.assignment} (${response.status}).`);
  return { ...(await response.json()), judges };
}

/** A worker made from a blob is bound by the page's Content Security Policy. One made from a URL is not. */
function confinedWorkerUrl(): string {
  const source = `import ${JSON.stringify(urlOf(SITE_FILES.worker))};`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

async function start(): Promise<void> {
  const assignment = await fetchAssignment();
  let isWarm = false;
  let submission: Submission | undefined;
  let drops = 0;

  const runner = openBrowserRunner({
    workerUrl: confinedWorkerUrl(),
    pyodideUrl: urlOf(SITE_FILES.pyodide),
    onProgress({ loaded, total }) {
      // Python also starts again after an endless loop, in the middle of a check.
      if (isWarm) return;
      if (loaded < total) showProgress("Loading Python…", loaded / total);
      else showProgress("Starting Python…");
    },
  });
  const latest = async (): Promise<Submission> => {
    if (!submission) throw new UsageError("Drop your files on this page first.");
    return submission;
  };
  // The game and the checker share one runner, so a check asks the game to stand aside.
  const referee = new Referee(openStage(assignment, runner, latest));

  const check = async (picked: Promise<Picked[]>): Promise<void> => {
    const drop = ++drops;
    showView("checker");
    clearOutcome();
    try {
      const work = await readPicked(assignment, await picked);
      if (drop < drops) return;
      submission = work;
      document.getElementById("views")?.removeAttribute("hidden");
      await runner.warmUp();
      isWarm = true;
      const onProgress = (done: number, total: number) =>
        drop === drops && showProgress(`Checking ${work.name}…`, done / total);
      onProgress(0, 1);
      const grade = () => gradeWork({ assignment, submission: work }, runner, { onProgress, public: true });
      // Work that a later drop has replaced is not checked, or else not shown.
      const result = await referee.standAside(async () => drop === drops && grade());
      const missing = Object.keys(work.missing).length;
      if (result && drop === drops)
        showResult(result, work.files, missing > 0 && missing < assignment.files.length);
    } catch (error) {
      if (drop === drops) showError(error);
    }
  };

  onFiles(check);
  for (const type of ["pointerover", "focusin"]) {
    part("report").addEventListener(type, ({ target }) =>
      showMarkOf((target as Element).closest(".cause")?.id ?? ""),
    );
  }
  if (document.getElementById("views")) {
    mountGame(part("game"), referee, HOW_TO_MEND);
    for (const view of ["checker", "game"] as const)
      part(`show-${view}`).addEventListener("click", () => showView(view));
  }
  showProgress("Loading Python…", 0);
  await runner.warmUp();
  if (!isWarm) showStatus("Python is ready.");
  isWarm = true;
}

start().catch(showError);
