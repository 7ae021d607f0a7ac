import type { Raised, Stop } from "../../protocol.ts";
import { guarded, type Host, type Setting } from "./host.ts";
import { framesOf, raisedOf } from "./raised.ts";
import { toValue } from "./values.ts";

const LONE_SURROGATE = /\p{Cs}/gu;
/** Code that catches a stop this often is in a loop around it. */
const MOST_IGNORED_STOPS = 20;

function utf8Length(text: string): number {
  let length = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) length += unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 1 : 2;
  }
  return length;
}

/** Writes what each part of a job returned, printed and threw, in the lines that `read-answers.ts` reads. */
export class Recorder {
  private readonly setting: Setting;
  private readonly host: Host;
  private stops = 0;
  private output = "";
  private outputRoom = 0;
  private transcriptRoom = 0;
  private loadLine = "";

  constructor(setting: Setting, host: Host) {
    this.setting = setting;
    this.host = host;
  }

  get isStopped(): boolean {
    return this.stops > 0;
  }

  beginJob(): void {
    [this.stops, this.output] = [0, ""];
    this.outputRoom = this.setting.limits.outputKilobytes * 1024;
    this.transcriptRoom = this.setting.jobBytes;
  }

  load(action: () => void): void {
    const { line } = this.observe(action);
    this.loadLine = line.startsWith("S") ? `L${line.slice(1)}` : "";
    this.repeatLoad();
  }

  repeatLoad(): void {
    if (this.loadLine && !this.isStopped) this.report(this.loadLine);
  }

  beginSteps(cpuSeconds: number): void {
    this.outputRoom = this.setting.limits.outputKilobytes * 1024;
    this.report("R\n");
    this.report(cpuSeconds);
  }

  /** Runs a step, and says whether it returned. */
  step(action: () => unknown, isChecked = true): boolean {
    const { line, hasThrown } = this.observe(action, isChecked);
    this.transcriptRoom -= line.length;
    if (this.transcriptRoom < 0)
      this.noteStop("value-size", "all the values of the case together", new Error());
    if (!this.isStopped) this.report(line);
    return !hasThrown && !this.isStopped;
  }

  endJob(): void {
    this.report(this.setting.limits.cpuSeconds);
    this.report("E\n");
  }

  print(text: string): void {
    this.outputRoom -= text.length > this.outputRoom ? text.length : utf8Length(text);
    if (this.outputRoom < 0) this.stop("output");
    this.output += text;
  }

  /** Ends the job. The stop is on record first, so catching what this throws changes nothing. */
  stop(reason: Stop["reason"], detail = ""): never {
    const error = new Error("The grader has stopped this code.");
    this.noteStop(reason, detail, error);
    if (this.stops === MOST_IGNORED_STOPS) guarded(() => this.host.halt());
    throw error;
  }

  private noteStop(reason: Stop["reason"], detail: string, place: Error): void {
    if (!this.isStopped)
      this.report(`X${JSON.stringify([reason, detail, framesOf(place, this.setting.paths)])}\n`);
    this.stops++;
  }

  private observe(action: () => unknown, isChecked = true): { line: string; hasThrown: boolean } {
    let value: unknown = null;
    let error: Raised | null = null;
    try {
      value = isChecked
        ? toValue(action(), this.setting.limits, (reason, detail) => this.stop(reason, detail))
        : this.uncheckedValue(action());
    } catch (thrown) {
      if (!this.isStopped) error = raisedOf(thrown, this.setting.paths);
    }
    const output = this.output.replaceAll(LONE_SURROGATE, "\ufffd");
    this.output = "";
    const line =
      output || error ? `S${JSON.stringify([value, output, "", error])}\n` : `V${JSON.stringify(value)}\n`;
    return { line, hasThrown: error !== null };
  }

  /** A value that nothing checks hits no limit, and leaves room for those that are checked. */
  private uncheckedValue(result: unknown): unknown {
    const opaque = { object: typeof result };
    try {
      const value = toValue(result, this.setting.limits, () => {
        throw opaque;
      });
      return this.transcriptRoom - JSON.stringify(value).length > this.setting.jobBytes / 2 ? value : opaque;
    } catch {
      return opaque;
    }
  }

  private report(report: string | number): void {
    guarded(() => this.host.report(report));
  }
}
