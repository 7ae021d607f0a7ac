import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { judges } from "../../grader/battleship/judges/registry.ts";
import { loadAssignment } from "../../grader/library/assignments.ts";
import { builtFile } from "../../grader/support/paths.ts";
import { samplesOf, writeFiles } from "./class-folder.ts";
import { runGrade } from "./contenders.ts";
import { timed } from "./measure.ts";
import type { Bench } from "./parts.ts";
import { printHead, printRow } from "./table.ts";

const TRIES = 9;

/** Times the pages and the decisions of `review`, for a D2L class of which each student has three rows already. */
export async function review({ scratch, runner, jobs }: Bench, size: number): Promise<void> {
  const assignment = "board-ship";
  const samples = await samplesOf(await loadAssignment(assignment, judges), runner);
  const folder = join(mkdtempSync(join(scratch, "review-")), "class");
  const ids = Array.from({ length: size }, (_, index) => `${10_000 + index}`);
  for (const [index, id] of ids.entries()) {
    const { files = new Map() } = samples[index % samples.length]?.submission ?? {};
    writeFiles(join(folder, `${id}-77001 - Student ${id} - Mar 4, 2031 926 PM`), files);
  }
  const out = await runGrade({ assignment, folder, python: "embedded", jobs });
  const rows = ids.flatMap((id) => [
    `${id},points,-1,Style`,
    `${id},comment,battleship.py:3,A good name`,
    `${id},seen,slip,`,
  ]);
  writeFileSync(join(out, "adjustments.csv"), ["id,action,value,reason", ...rows].join("\n"));
  const command = [builtFile("shipshape.mjs"), "grade", folder, "--out", out];
  await execa(process.execPath, command);

  const server = execa(process.execPath, [builtFile("shipshape.mjs"), "review", out]);
  try {
    const [[printed], opening] = await timed(() => once(server.stdout, "data"));
    const url = /http\S+/.exec(String(printed))?.[0] ?? "";
    const ask = async (path: string, form?: Record<string, string>): Promise<void> => {
      const post = form && {
        method: "POST",
        body: new URLSearchParams(form),
        headers: { origin: new URL(url).origin },
      };
      const answer = await fetch(url + path, { ...post, redirect: "manual" });
      const text = await answer.text();
      if (answer.status >= 400) throw new Error(`${path}: ${text}`);
    };
    const actions: Record<string, (id: string) => Promise<void>> = {
      "The inbox": () => ask(""),
      "A student's page": (id) => ask(`staff/${id}.html`),
      "The causes": () => ask("causes"),
      "The students": () => ask("students"),
      "The report": () => ask("index.html"),
      "A decision": (id) => ask("decide", { id, action: "points", value: "-2", reason: "Regrade" }),
      "An undo": () => ask("undo", {}),
    };
    printHead(
      `review: ${size} students, opened in ${opening.toFixed(1)} s`,
      "Milliseconds for",
      "Median",
      "Most",
    );
    for (const [name, action] of Object.entries(actions)) {
      const times: number[] = [];
      for (const id of ids.slice(0, TRIES)) times.push(1000 * (await timed(() => action(id)))[1]);
      times.sort((a, b) => a - b);
      printRow(name, ...[times[times.length >> 1], times.at(-1)].map((time) => Math.round(time ?? 0)));
    }
  } finally {
    server.kill("SIGINT");
    await server;
  }
}
