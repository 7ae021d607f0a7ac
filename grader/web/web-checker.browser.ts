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
import { cancellable } from "./cancellable.ts";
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
  let running = new AbortController();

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
    running.abort();
    running = new AbortController();
    const { signal } = running;
    showView("checker");
    clearOutcome();
    try {
      const work = await readPicked(assignment, await picked);
      signal.throwIfAborted();
      submission = work;
      document.getElementById("views")?.removeAttribute("hidden");
      await runner.warmUp();
      isWarm = true;
      const text = `Checking ${work.name}…`;
      showProgress(text, 0);
      const onProgress = (done: number, total: number) => signal.aborted || showProgress(text, done / total);
      const result = await referee.standAside(() =>
        gradeWork({ assignment, submission: work }, cancellable(runner, signal), {
          onProgress,
          public: true,
        }),
      );
      signal.throwIfAborted();
      const missing = Object.keys(work.missing).length;
      showResult(result, work.files, missing > 0 && missing < assignment.files.length);
    } catch (error) {
      if (!signal.aborted) showError(error);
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
