// Most loops that never end change nothing. If all of Python's memory is as it was some laps ago, and Python has
// asked nothing of its machine since, it will go the same way for ever. It need not run to its limit.
import type { SystemCall } from "./emscripten.ts";

/** Calls that tell Python nothing. */
const INWARD = /^(_Py_CheckEmscriptenSignals_Helper|_PyEM_TrampolineCall_JS)$/;
/** A copy takes milliseconds, so the first waits for this many polls, and each later one for four times as many. */
const FIRST_POLLS = 1024;
const MOST_WORDS = 2 ** 24;
const MOST_SEARCHES = 8;
const DIFFERENCES_PER_SEARCH = 32;

/** Compares the memory at each poll with a copy. `memory` gives all that is in use. */
export class Repeats {
  private readonly memory: () => Uint32Array;
  private polls = 0;
  private nextCopy = FIRST_POLLS;
  private copy: Uint32Array | undefined;
  /** Used again for each copy, since V8 is slow to free large arrays. */
  private room: Uint32Array | undefined;
  /** Places that have been seen to change. While one of them differs, nothing else need be compared. */
  private changing: number[] = [];
  private searches = 0;

  constructor(memory: () => Uint32Array) {
    this.memory = memory;
  }

  /** `call`, made to restart the search if it can tell Python anything new. */
  watched(name: string, call: SystemCall): SystemCall {
    if (INWARD.test(name)) return call;
    return (...args) => {
      this.restart();
      return call(...args);
    };
  }

  restart(): void {
    this.polls = 0;
    this.nextCopy = FIRST_POLLS;
    this.copy = undefined;
  }

  /** Call it between two of Python's instructions, where nothing of its state is in the midst of C. */
  isRepeating(): boolean {
    if (++this.polls < this.nextCopy) return this.copy !== undefined && this.matches(this.copy);
    const words = this.memory();
    this.room ??= new Uint32Array(MOST_WORDS);
    this.copy = words.length > MOST_WORDS ? undefined : this.room.subarray(0, words.length);
    this.copy?.set(words);
    [this.nextCopy, this.changing, this.searches] = [4 * this.polls, [], 0];
    return false;
  }

  private matches(copy: Uint32Array): boolean {
    const words = this.memory();
    if (words.length !== copy.length || this.changing.some((at) => words[at] !== copy[at])) return false;
    if (++this.searches > MOST_SEARCHES) return false;
    let found = 0;
    for (let at = 0; at < copy.length && found < DIFFERENCES_PER_SEARCH; at++) {
      if (words[at] === copy[at]) continue;
      this.changing.push(at);
      found++;
    }
    return found === 0;
  }
}
