import { parseAllDocuments, type ScalarTag } from "yaml";
import { decodeSavedText } from "../../encoding.ts";
import { parseTime } from "../time.ts";

/** What `submission_metadata.yml` says of one submission. */
export interface Metadata {
  submitters: { name?: string; sid?: string; email?: string; section?: string }[];
  time?: string;
  otherTimes: string[];
}

// Ruby writes text that it does not know to be UTF-8 in base 64.
const binary: ScalarTag = { tag: "!binary", resolve: (text) => Buffer.from(text, "base64").toString() };

/** Reads the metadata by folder name. An entry that is damaged is left out, and harms no other. */
export function parseMetadata(bytes: Uint8Array): Map<string, Metadata> {
  const metadata = new Map<string, Metadata>();
  for (const entry of entriesOf(bytes)) {
    // The failsafe schema keeps every scalar a string, and so an id keeps its zeros.
    for (const document of parseAllDocuments(entry, { schema: "failsafe", customTags: [binary] })) {
      try {
        if (document.errors.length > 0) continue;
        for (const [folder, value] of Object.entries(document.toJS({ merge: true }) ?? {})) {
          metadata.set(folder, readEntry(value));
        }
      } catch {
        // An alias to nothing, or to too much. The student gets a note.
      }
    }
  }
  return metadata;
}

/** Each submission's text without its `:results:`, which are nearly all of the file and not always valid YAML. */
function* entriesOf(bytes: Uint8Array): Generator<string> {
  let lines: string[] = [];
  let resultsIndent = -1;
  for (const line of linesOf(bytes)) {
    if (/^["']?submission_\d+["']? *:/.test(line)) {
      yield lines.join("\n");
      [lines, resultsIndent] = [[], -1];
    }
    const [, indent, key] = /^([ -]*):(\w+):/.exec(line) ?? [];
    if (indent !== undefined && (resultsIndent < 0 || indent.length <= resultsIndent)) {
      resultsIndent = key === "results" ? indent.length : -1;
      if (key === "results") lines.push(`${indent}:results:`);
    }
    if (resultsIndent < 0) lines.push(line);
  }
  yield lines.join("\n");
}

/** Decodes one submission at a time, since the whole file can take hundreds of megabytes as text. */
function* linesOf(bytes: Uint8Array): Generator<string> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 0; start < buffer.length; ) {
    const end = buffer.indexOf("\nsubmission_", start) + 1 || buffer.length;
    yield* decodeSavedText(buffer.subarray(start, end)).match(/[^\r\n]+/g) ?? [];
    start = end;
  }
}

function field(value: unknown, key: string): unknown {
  const record = (value ?? {}) as Record<string, unknown>;
  return record[`:${key}`] ?? record[key];
}

function textField(value: unknown, key: string): string | undefined {
  const text = field(value, key);
  return typeof text === "string" && !/^(?:\s*|~|null)$/.test(text)
    ? text.trim().normalize("NFC")
    : undefined;
}

function listField(value: unknown, key: string): unknown[] {
  const list = field(value, key);
  return Array.isArray(list) ? list : [];
}

const timeOf = (value: unknown): string | undefined => parseTime(textField(value, "created_at") ?? "")?.text;

const readEntry = (value: unknown): Metadata => ({
  submitters: listField(value, "submitters")
    .map((one) => ({
      name: textField(one, "name"),
      sid: textField(one, "sid"),
      email: textField(one, "email"),
    }))
    .filter(({ name, sid, email }) => name ?? sid ?? email),
  time: timeOf(value),
  otherTimes: listField(value, "history").flatMap((attempt) => timeOf(attempt) ?? []),
});
