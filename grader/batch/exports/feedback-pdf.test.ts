import { execa } from "execa";
import { expect, test } from "vitest";
import { ESSAY, grade, SEVEN, sheetOf, zipFile } from "../fixtures/classes.ts";
import { feedbackOf } from "./feedback.ts";
import { feedbackPdf } from "./feedback-pdf.ts";

const hasPoppler = !(await execa("pdftotext", ["-v"], { reject: false })).failed;

async function pdfFor(comment: string): Promise<Uint8Array> {
  const { record } = await grade(zipFile({ "Łucja Đặng/work.py": SEVEN, "Łucja Đặng/design.pdf": "%PDF-" }), {
    assignment: ESSAY,
    adjustments: sheetOf("Łucja Đặng,mark,design=3,", `Łucja Đặng,comment,,"${comment}"`),
  });
  return feedbackPdf(feedbackOf(record("Łucja Đặng")));
}

test.runIf(hasPoppler)(
  "a PDF shows every script, names a letter that no font has, and loses nothing at a page's end",
  async () => {
    const comment = `Καλά → хорошо, 很好, 좋아요 𠮷. ${"word ".repeat(1500)}${"x".repeat(200)} The end.`;
    const { stdout } = await execa("pdftotext", ["-layout", "-", "-"], { input: await pdfFor(comment) });
    const text = stdout.replaceAll(/\s+/g, " ");
    expect(text).toMatch(
      /Łucja Đặng.*Καλά → хорошо, ?很好, ?좋아요 \[U\+20BB7\]\..*Page 1 of \d.*The end\..* 3 ?\/ ?4 .*to fix/,
    );
    expect([text.match(/word/g).length, text.match(/x{2,}/g).join("").length]).toEqual([1500, 200]);
    expect(text).not.toContain("\\u");
  },
);

test("the same feedback gives the same bytes, so that an upload is seen to be unchanged", async () => {
  expect(Buffer.compare(await pdfFor("Good 好"), await pdfFor("Good 好"))).toBe(0);
});
