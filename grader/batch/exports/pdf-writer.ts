// Sets any text on the pages of a PDF, in fonts that go into the file.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import { create, type Font } from "fontkit";
import PDFDocument from "pdfkit";
import { printable } from "../../support/wording.ts";

const FONT_FILES = {
  plain: "dejavu-fonts-ttf/ttf/DejaVuSans.ttf",
  bold: "dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf",
  code: "dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf",
  // Coarse, but it has the scripts that DejaVu lacks, such as Chinese and Korean.
  spare: "@fontsource/unifont/files/unifont-latin-400-normal.woff",
};
type Face = keyof typeof FONT_FILES;

const MARGIN = 60;
const RIGHT_TO_LEFT =
  /([\p{sc=Arabic}\p{sc=Hebrew}](?:[\p{scx=Arabic}\p{scx=Hebrew}\p{M}]| +(?=[\p{sc=Arabic}\p{sc=Hebrew}]))*)/u;

/** How a piece of text looks. */
export interface Style {
  face?: Face;
  size?: number;
  color?: string;
  /** From the left and the right margin. */
  inset?: [left: number, right: number];
}

/** Text that one font sets in one direction. */
interface Run {
  face: Face;
  text: string;
  isRightToLeft: boolean;
}

const fonts = new Map<Face, Font>();

function fontOf(face: Face): Font {
  const font =
    fonts.get(face) ??
    (create(readFileSync(createRequire(import.meta.url).resolve(FONT_FILES[face]))) as Font);
  fonts.set(face, font);
  return font;
}

/** A letter that no font has is given by its number, so that nothing is lost in silence. */
function runsOf(line: string, wanted: Face): Run[] {
  const runs: Run[] = [];
  for (const [index, stretch] of line.split(RIGHT_TO_LEFT).entries()) {
    const isRightToLeft = index % 2 === 1;
    for (const letter of stretch) {
      const code = letter.codePointAt(0) ?? 0;
      const found = ([wanted, "plain", "spare"] as const).find((one) =>
        fontOf(one).hasGlyphForCodePoint(code),
      );
      const [face, text] = found ? [found, letter] : [wanted, `[U+${code.toString(16).toUpperCase()}]`];
      const last = runs.at(-1);
      if (last?.face === face && last.isRightToLeft === isRightToLeft) last.text += text;
      else runs.push({ face, text, isRightToLeft });
    }
  }
  return runs;
}

/** A PDF that is written from the top down. The same calls give the same bytes. */
export class PdfWriter {
  readonly #pdf: PDFKit.PDFDocument;
  #hasNumberedLetters = false;

  constructor(title: string) {
    const info = {
      Title: printable(title),
      Creator: "Shipshape",
      CreationDate: new Date(Date.UTC(2000, 0, 1)),
    };
    // With no font named, PDFKit would load one that knows only Windows-1252.
    this.#pdf = new PDFDocument({
      size: "A4",
      margin: MARGIN,
      font: "",
      bufferPages: true,
      displayTitle: true,
      info,
    });
  }

  /** Paragraphs, which wrap and run on to the next page. */
  text(
    text: string,
    { face = "plain", size = 10, color = "#1c2430", inset: [left, right] = [0, 0] }: Style = {},
  ): void {
    const pdf = this.#pdf;
    const lines = printable(text.replaceAll(/\r\n?/g, "\n"))
      .normalize("NFC")
      .replaceAll(/\p{DI}/gu, "")
      .replaceAll("\t", "    ");
    const options = { width: pdf.page.width - 2 * MARGIN - left - right, lineGap: size / 3, baseline: -size };
    pdf.fontSize(size).fillColor(color).x = MARGIN + left;
    for (const runs of lines.split("\n").map((line) => runsOf(line || " ", face))) {
      for (const run of runs) {
        this.#hasNumberedLetters ||= run.text.includes("[U+");
        // Naming features has the words shaped together, and so put in their order.
        const features = run.isRightToLeft ? [] : undefined;
        pdf
          .font(fontOf(run.face) as never)
          .text(run.text, { ...options, features, continued: run !== runs.at(-1) });
      }
    }
  }

  /** Text with a short figure at the right of its first line. */
  row(text: string, figure: string, style: Style = {}): void {
    const pdf = this.#pdf;
    this.gap(0, 50);
    const { y } = pdf;
    const [left = 0] = style.inset ?? [];
    const width =
      pdf
        .font(fontOf(style.face ?? "plain") as never)
        .fontSize(style.size ?? 10)
        .widthOfString(figure) + 2;
    this.text(figure, { ...style, inset: [pdf.page.width - 2 * MARGIN - width, 0] });
    pdf.y = y;
    this.text(text, { ...style, inset: [left, width + 20] });
  }

  /** Leaves some space, and starts a new page unless `needed` is left on this one. */
  gap(height: number, needed = 0): void {
    const pdf = this.#pdf;
    pdf.y += height;
    if (pdf.y + needed > pdf.page.maxY()) pdf.addPage();
  }

  rule(color: string, thickness: number): void {
    const { y, page } = this.#pdf;
    this.#pdf
      .moveTo(MARGIN, y)
      .lineTo(page.width - MARGIN, y)
      .lineWidth(thickness)
      .stroke(color);
  }

  /** Ends the file, with the number of each page if there are several. */
  end(style: Style): Promise<Uint8Array> {
    const pdf = this.#pdf;
    if (this.#hasNumberedLetters) {
      this.gap(12);
      this.text(
        "[U+…] is the Unicode number of a character that this file's fonts lack, such as an emoji.",
        style,
      );
    }
    const { count } = pdf.bufferedPageRange();
    for (let page = 0; count > 1 && page < count; page++) {
      pdf.switchToPage(page);
      pdf.y = pdf.page.maxY() + 15;
      pdf.page.margins.bottom = 0;
      this.text(`Page ${page + 1} of ${count}`, style);
    }
    pdf.end();
    return buffer(pdf);
  }
}
