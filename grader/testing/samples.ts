import { writeSample } from "../../submissions/samples.ts";
import { temporaryFolder } from "./folders.ts";

/** A sample, such as "board-ship/rotate-wrong-way", in a temporary folder of its own name. */
export function sampleFolder(sample: string): Promise<string> {
  return writeSample(sample, `${temporaryFolder()}/${sample.split("/").at(-1)}`);
}
