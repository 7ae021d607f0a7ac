// A file of its own, so that pdf-lib loads only when needed. Bundled, an `import()` of it has no named exports.
import { PDFDocument, StandardFonts } from "pdf-lib";
import { escapeCharacter } from "../../support/wording.ts";

const PAGE = { lines: 58, columns: 90, margin: 50, size: 9, lineHeight: 12 };

/** Lines of text as a PDF. */
export async function pdfOf(report: readonly string[]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.Courier);
  const known = new Set(font.getCharacterSet());
  const drawable = (line: string): string =>
    line
      .replaceAll("\t", "    ")
      .replaceAll(/[^ -~]/gu, (one) => (known.has(one.codePointAt(0) ?? 0) ? one : escapeCharacter(one)));
  const wrap = new RegExp(`.{1,${PAGE.columns}}(?: |$)|.{${PAGE.columns}}`, "g");
  const lines = report.flatMap((line) => drawable(line).match(wrap) ?? [""]);
  for (let start = 0; start < lines.length; start += PAGE.lines) {
    const page = pdf.addPage();
    const { margin, size, lineHeight } = PAGE;
    const text = lines.slice(start, start + PAGE.lines).join("\n");
    page.drawText(text, { x: margin, y: page.getHeight() - margin, font, size, lineHeight });
  }
  return pdf.save();
}
