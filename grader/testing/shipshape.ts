import { execa, type Options, type ResultPromise } from "execa";
import { builtFile } from "../support/paths.ts";

/** Runs the built command. It does not reject on a non-zero exit status. */
export function shipshape(args: readonly string[], options: Options = {}): ResultPromise {
  return execa(process.execPath, [builtFile("shipshape.mjs"), ...args], { reject: false, ...options });
}
