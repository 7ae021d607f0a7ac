import { siteGameOf } from "../battleship/in-packs.ts";
import type { Assignment } from "../model/assignment.ts";
import { publicPart } from "../model/public-part.ts";
import { nameOnTheWeb } from "../runners/python/embedded/pyodide-names.ts";
import { filesIn } from "../suite/folder-layout.ts";
import { UsageError } from "../support/errors.ts";
import { listed } from "../support/wording.ts";
import { zipFiles } from "../support/zip.ts";
import { SITE_FILES } from "../web/site-files.ts";
import { sitePage } from "../web/site-page.ts";
import { builtFiles, courseworkOf, NOTICES, type Origin, type PackFiles, withPyodide } from "./pack-files.ts";

/** Refuses an assignment that the embedded Python cannot run. */
export function refuseInstalledPackages({ packages }: Assignment): void {
  if (!packages?.installed.length) return;
  throw new UsageError(
    `A web page runs only pure-Python packages that are in packages/, and ${listed(packages.installed)} is not there. ` +
      'Run "shipshape cases vendor". If it has compiled code, give students the student pack instead.',
  );
}

/** The web checker: a static site with the public cases. */
export async function webPack(origin: Origin): Promise<PackFiles> {
  const { assignment, sources } = origin;
  const hasStarter = filesIn(sources, "starter/").size > 0;
  const files = await builtFiles([SITE_FILES.script, SITE_FILES.worker, NOTICES]);
  files.set("index.html", sitePage(assignment, hasStarter, siteGameOf(assignment)));
  files.set(SITE_FILES.assignment, JSON.stringify(publicPart(assignment)));
  const starter = [...courseworkOf(origin)].map(([path, bytes]): [string, Uint8Array] => [
    `${assignment.id}/${path}`,
    bytes,
  ]);
  if (hasStarter) files.set(SITE_FILES.starter, await zipFiles(starter));
  return withPyodide(files, (name) => SITE_FILES.pyodide + nameOnTheWeb(name));
}
