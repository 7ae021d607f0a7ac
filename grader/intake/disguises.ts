// Students rename a file to get it past an upload form that takes only `.py`.

const NOTEBOOK = "is a notebook. Copy its code into a plain file";
const asText = (what: string): string => `is ${what}, not a program. Save the code as a plain text file`;
const archive = (what: string): string => `is ${what}. Unpack it, and look for the file`;

/** What a file of each kind is named, and how to go on. Each sentence is completed by "named x.py". */
export const WRONG_FORMS: [RegExp, string][] = [
  [/\.ipynb$/i, NOTEBOOK],
  [/\.pyc$/i, "is compiled code. Hand in the source, a file"],
  [/\.(?:docx?|odt|pages|rtf|pdf|html?)$/i, asText("a document")],
  [/\.(?:png|jpe?g|heic|gif)$/i, asText("a picture")],
  [/\.(?:zip|rar|7z|tar|t?gz)$/i, archive("an archive")],
];

/** How each kind starts, read as Latin-1. No Python program does anything useful after such a start. */
const STARTS: [RegExp, string][] = [
  [
    /^\s*\{\s*"(?:cells"\s*:\s*\[|nbformat(?:_minor)?"\s*:|metadata"\s*:\s*\{[\s\S]*"(?:kernelspec|language_info|cells|nbformat)")/,
    NOTEBOOK,
  ],
  [/^\{\\rtf\d/, asText("rich text (RTF)")],
  [/^%PDF-/, asText("a PDF")],
  [
    /^PK\cC\cD[\s\S]*(?:\[Content_Types\]\.xml|word\/(?:\w+\.xml|_rels))|^\xd0\xcf\cQ\xe0/,
    asText("a Word or other Office document"),
  ],
  [/^PK\cC\cD[\s\S]{26}mimetypeapplication\/vnd\.oasis/, asText("an OpenDocument file")],
  [/^PK(?:\cC\cD|\cE\cF)/, archive("a zip")],
  [/^(?:Rar!\cZ|7z\xbc\xaf|.\x8b\cH)/, archive("an archive")],
  [/^(?:\x89PNG|\xff\xd8\xff)/, asText("a picture")],
  [/^\s*<(?:!doctype )?html\b/i, asText("a web page")],
];

/** How much of a file tells what it is. */
export const START_BYTES = 2048;

/** What a file that is named as source really is, if it is something else, as in `WRONG_FORMS`. */
export function disguiseOf(content: Uint8Array): string | undefined {
  const start = String.fromCharCode(...content.subarray(0, START_BYTES)).replace(/^\xef\xbb\xbf/, "");
  return STARTS.find(([pattern]) => pattern.test(start))?.[1];
}
