// A file that `host/worker.py` maps into its memory. Nothing of a submission passes through the fork server.
import {
  closeSync,
  fchownSync,
  ftruncateSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { jobBytes } from "../../host/read-answers.ts";
import { MOST_BATCH_BYTES } from "../../host/session.ts";
import type { Clock } from "../../host/watchdog.ts";
import type { Workspace } from "../../protocol.ts";
import { encodeWorkspace } from "../driver/encode-request.ts";
import { type Picklable, pickle } from "../driver/pickle.ts";

/** The clock comes first, and the transcript last. */
const [DUMP, REQUEST] = [16, 2 ** 15];
/** For what is not counted, such as a stop. */
const SPARE_BYTES = 2 ** 20;

const chunk = Buffer.alloc(2 ** 14);

/** Each worker has a new one, so that none finds a case or another student's work. */
export class Mailbox {
  private readonly file: number;
  private readonly start: number;

  constructor(folder: string, workspace: Workspace) {
    const [path, encoded, { limits }] = [join(folder, "mailbox"), encodeWorkspace(workspace), workspace];
    this.start = REQUEST + Math.max(encoded.length, MOST_BATCH_BYTES) + SPARE_BYTES;
    const lastStart = this.start + MOST_BATCH_BYTES;
    rmSync(path, { force: true });
    this.file = openSync(path, "wx+", 0o600);
    // Root may name a Python that runs as another user.
    if (process.getuid?.() === 0) fchownSync(this.file, statSync(folder).uid, -1);
    ftruncateSync(this.file, lastStart + jobBytes(limits) + SPARE_BYTES);
    this.post([encoded, Math.round(limits.memoryMegabytes * 2 ** 20), this.start, lastStart]);
  }

  post(request: Picklable): void {
    this.write(pickle(request), REQUEST);
  }

  clock(): Clock {
    const fields = new Float64Array(2);
    readSync(this.file, fields, 0, fields.byteLength, 0);
    return [...fields] as Clock;
  }

  takeTranscript(): string {
    const transcript = this.textAt(this.start);
    this.write(new Uint8Array(transcript.length), this.start);
    return transcript;
  }

  /** What `faulthandler` wrote as the worker died. */
  dump(): string {
    return this.textAt(DUMP).slice(0, REQUEST);
  }

  close(): void {
    closeSync(this.file);
  }

  /** A full disk may take a part, and complains only of the next. */
  private write(bytes: Uint8Array, position: number): void {
    for (let done = 0; done < bytes.length; )
      done += writeSync(this.file, bytes, done, bytes.length - done, position + done);
  }

  /** It ends at the first zero byte. */
  private textAt(position: number): string {
    let text = "";
    for (let length = chunk.length; length === chunk.length; text += chunk.toString("latin1", 0, length)) {
      const count = readSync(this.file, chunk, 0, chunk.length, position + text.length);
      length = chunk.includes(0) ? Math.min(count, chunk.indexOf(0)) : count;
    }
    return text;
  }
}
