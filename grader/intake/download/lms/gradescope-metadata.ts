// Who handed in each folder of a Gradescope export, and when.
import { parseAllDocuments, type ScalarTag } from "yaml";
import { decodeSavedText } from "../../encoding.ts";
import { isRoundedId, parseTable } from "../../table.ts";
import { parseTime } from "../time.ts";

/** What `submission_metadata.yml` or `.csv` says of one submission. */
export interface Metadata {
  submitters: { name?: string; sid?: string; email?: string; section?: string }[];
  time?: string;
  otherTimes: string[];
}

// Ruby writes text that it does not know to be UTF-8 in base 64.
const binary: ScalarTag = { tag: "!binary", resolve: (text) => Buffer.from(text, "base64").toString() };

/** Reads the YAML by folder name. An entry that is damaged is left out, and harms no other. */
export function parseMetadata(bytes: Uint8Array): Map<string, Metadata> {
  const metadata = new Map<string, Metadata>();
  for (const entry of entriesOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) {
    // The failsafe schema keeps every scalar a string, and so an id keeps its zeros.
    for (const document of parseAllDocuments(withoutResults(entry), {
      schema: "failsafe",
      customTags: [binary],
    })) {
      try {
        const content = document.errors.length > 0 ? {} : document.toJS({ merge: true });
        for (const [folder, value] of Object.entries(content ?? {})) metadata.set(folder, readEntry(value));
      } catch {
        // An alias to nothing, or to too much. The student gets a note.
      }
    }
  }
  return metadata;
}

/** Decodes one submission at a time, since the whole file can take hundreds of megabytes as text. */
function* entriesOf(file: Buffer): Generator<string> {
  for (let start = 0; start < file.length; ) {
    const end = file.indexOf("\nsubmission_", start) + 1 || file.length;
    yield* decodeSavedText(file.subarray(start, end)).split(/^(?=["']?submission_\d+["']? *:)/m);
    start = end;
  }
}

/** The `:results:` are nearly all of the file, and not always valid YAML. */
function withoutResults(entry: string): string {
  let resultsIndent = -1;
  const lines = (entry.match(/[^\r\n]+/g) ?? []).flatMap((line) => {
    const [start, indent, key] = /^([ -]*):(\w+):/.exec(line) ?? [];
    if (indent === undefined || (resultsIndent >= 0 && indent.length > resultsIndent))
      return resultsIndent < 0 ? line : [];
    resultsIndent = key === "results" ? indent.length : -1;
    return key === "results" ? start : line;
  });
  return lines.join("\n");
}

const field = (value: unknown, key: string): unknown => Object(value)[`:${key}`] ?? Object(value)[key];

function textField(value: unknown, key: string): string | undefined {
  const text = field(value, key);
  const isGiven = typeof text === "string" && !/^(?:\s*|~|null)$/.test(text);
  return isGiven ? text.trim().normalize("NFC") : undefined;
}

const listField = (value: unknown, key: string): unknown[] =>
  [field(value, key)].filter(Array.isArray).flat();

const timeOf = (value: unknown): string | undefined => parseTime(textField(value, "created_at") ?? "")?.text;

const readEntry = (value: unknown): Metadata => ({
  submitters: listField(value, "submitters").flatMap((one) => {
    const [name, sid, email] = ["name", "sid", "email"].map((key) => textField(one, key));
    return (name ?? sid ?? email) ? { name, sid, email } : [];
  }),
  time: timeOf(value),
  otherTimes: listField(value, "history").flatMap((attempt) => timeOf(attempt) ?? []),
});

const COLUMNS = {
  submission: ["submission id"],
  name: ["name", "full name"],
  firstName: ["first name"],
  lastName: ["last name"],
  sid: ["student id", "sid"],
  email: ["email"],
  section: ["sections", "section"],
  time: ["submission time"],
};

/** Reads `submission_metadata.csv` by folder name. It has a row for each member of a group. */
export function parseMetadataSheet(file: string, bytes: Uint8Array): Map<string, Metadata> {
  const { rows } = parseTable(file, bytes, {
    columns: COLUMNS,
    isComplete: (found) => found.has("submission") && found.size > 1,
    needs: "a column headed Submission ID, and one that names the student",
  });
  const metadata = new Map<string, Metadata>();
  for (const { number, cells, overflow } of rows) {
    const { submission, sid, email, section } = cells;
    if (overflow) throw new Error(`row ${number} has more cells than there are headings`);
    // Those who handed in nothing have a row too. A spreadsheet may have grouped the digits, or added ".0".
    const digits = submission?.replace(/[.,]00?$/, "").replaceAll(/[,. ']/g, "");
    const name = cells.name ?? ([cells.firstName, cells.lastName].filter(Boolean).join(" ") || undefined);
    if (digits === undefined || (name ?? sid ?? email) === undefined) continue;
    const rounded = [submission, sid].find((id) => id && isRoundedId(id));
    if (rounded) throw new Error(`in row ${number}, a spreadsheet has rounded an id to ${rounded}`);
    if (!/^\d+$/.test(digits))
      throw new Error(`in row ${number}, the Submission ID "${submission}" is no number`);
    const time = parseTime(cells.time ?? "")?.text;
    if (cells.time && !time)
      throw new Error(`in row ${number}, the time "${cells.time}" is not written year first`);
    const folder = `submission_${Number(digits)}`;
    const others = (metadata.get(folder)?.submitters ?? []).filter(
      (other) => other.name !== name || other.sid !== sid || other.email !== email,
    );
    metadata.set(folder, { submitters: [...others, { name, sid, email, section }], time, otherTimes: [] });
  }
  return metadata;
}
