// What staff must see before they settle a flag: the files to choose from, another student's, or those that were replaced.
import { existsSync } from "node:fs";
import { extname } from "node:path";
import { wordsIn } from "../../batch/grading/made-for.ts";
import { documentHtml, passiveEndingOf } from "../../batch/pages/documents.ts";
import { nameHtml } from "../../batch/pages/links.ts";
import { pairHtml } from "../../batch/pages/same-work.ts";
import { sideBySideHtml } from "../../batch/pages/side-by-side.ts";
import { uploadOf } from "../../batch/plan/earlier-attempts.ts";
import type { Flag } from "../../batch/records/flags.ts";
import { openFlags, type Row } from "../../batch/records/row.ts";
import { idOf } from "../../batch/store/ids.ts";
import { codeHtml } from "../../reports/html/code-html.ts";
import { type Content, type Html, html } from "../../reports/html/html.ts";
import { toText } from "../../support/files.ts";
import type { ShownClass } from "../shown-class.ts";
import { filesToChoose } from "./flag-choices.ts";

const folded = (summary: Content, isOpen: boolean, body: Content): Html =>
  html`<details class="compare" ${isOpen && "open"}><summary>${summary}</summary>${body}</details>`;

/** Where a page finds a stored document. The address keeps nothing of its name, which a PDF viewer would show. */
export const documentHref = (name: string, bytes: Uint8Array): string =>
  `../document/${idOf(bytes)}/document${encodeURIComponent(extname(name))}`;

const shownDocument = (name: string, bytes: Uint8Array): Html =>
  documentHtml(name, documentHref(name, bytes), bytes);

/** All that a student's open flags call for. */
export async function comparisonsHtml(shown: ShownClass, row: Row, current?: Flag): Promise<Content> {
  return [changesHtml(shown, row), await candidatesHtml(shown, row), sameWorkHtml(shown, row, current)];
}

function changesHtml(shown: ShownClass, row: Row): Content {
  const { store } = shown.graded;
  const words = row.decisions.flatMap(({ waits, madeFor }) => (waits?.why === "changed" ? [madeFor] : []));
  if (words.length === 0) return undefined;
  const now = shown.work(row).files;
  const ids = new Set(words.flatMap((one) => wordsIn(one, "code").slice(-1)));
  const code = new Map(
    [...ids]
      .flatMap((id) => [...(store.findCode(id) ?? [])])
      .map(([file, bytes]) => [`${file} ${idOf(bytes)}`, { file, bytes }]),
  );
  const diffs = [...code.values()].flatMap(({ file, bytes }) => {
    const [before = "", after = ""] = [bytes, now.get(file)].map((content) => content && toText(content));
    if (before === after || bytes.includes(0)) return [];
    const sideOf = (when: string, text: string) => ({ heading: `${file}, ${when}`, file, text });
    return sideBySideHtml(sideOf("when it was decided", before), sideOf("now", after), {
      onlyDifferences: true,
    });
  });
  const earlier = new Set(words.flatMap((one) => wordsIn(one, "document")));
  for (const bytes of now.values()) earlier.delete(idOf(bytes));
  const documents = [...earlier]
    .flatMap((id) => store.findDocument(id) ?? [])
    .map((bytes) => shownDocument(`earlier${passiveEndingOf(bytes)}`, bytes));
  return [
    diffs.length > 0 && folded("What has changed in the code", true, diffs),
    documents.length > 0 && folded("The document that was marked", false, documents),
  ];
}

async function candidatesHtml(shown: ShownClass, row: Row): Promise<Content> {
  const [{ graded }, { id }] = [shown, shown.real(row)];
  const paths = [...new Set(openFlags(row).flatMap((flag) => filesToChoose(row, flag)))];
  if (paths.length === 0) return undefined;
  const { download } = graded.course.settings;
  if (!existsSync(download))
    return html`<p class="notice">To show or choose these files, the download must be at <code>${download}</code>. Put it back, or run <code>shipshape grade</code> on it.</p>`;
  const handedIn = await graded.withDownload(async (students) => {
    const attempt = students.find((student) => student.id === id)?.attempts[(row.attempt?.number ?? 0) - 1];
    return attempt && uploadOf(attempt);
  });
  const files = [...(handedIn ?? [])].filter(([file, { length }]) => paths.includes(file) && length > 0);
  const isText = (bytes: Uint8Array): boolean => !bytes.includes(0) && !passiveEndingOf(bytes);
  const [first, ...others] = files.flatMap(([file, bytes]) =>
    isText(bytes) ? { heading: file, file, text: toText(bytes) } : [],
  );
  const documents = files.filter(([, bytes]) => !isText(bytes));
  for (const [, bytes] of documents) await graded.store.putDocument(bytes);
  const shownFiles = [
    ...(first && others.length === 0 ? [codeHtml(first.file, first.text)] : []),
    ...(first ? others.map((other) => sideBySideHtml(first, other, { onlyDifferences: true })) : []),
    ...documents.map(([file, bytes]) => shownDocument(file, bytes)),
  ];
  return shownFiles.length > 0 && folded("The files to choose from", !row.graded, shownFiles);
}

function sameWorkHtml(shown: ShownClass, row: Row, current?: Flag): Content {
  const flag = row.flags.find(({ others }) => others);
  return (flag ? shown.othersOf(flag) : []).map((other, index) =>
    folded(
      html`Side by side with ${nameHtml(other.student)}. The lines that differ are tinted.`,
      flag === current && index === 0,
      pairHtml(row, other, (one) => shown.work(one).files, "../"),
    ),
  );
}
