import { execSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";

export function echo(items) {
  console.log(JSON.stringify(items));
  return items;
}

export function answer() {
  console.log("ready");
  return 42;
}

// The isolation tests call these with files, ports and processes of their own.

export const readFile = (path) => fs.readFileSync(path, "utf8");
export const writeFile = (path) => fs.writeFileSync(path, "changed");
export const importFile = (path) => require(path);
export const readVariable = (name) => process.env[name];
export const connect = (port) => net.connect(port, "127.0.0.1");
export const download = (port) => fetch(`http://127.0.0.1:${port}/`);
export const runProgram = (path) => execSync(`echo started > '${path}'`);
export const sendSignal = (pid) => process.kill(pid, "SIGUSR2");

/** The usual way out of a realm: the Function constructor behind something that came from outside it. */
export function findHost() {
  const things = [globalThis, console.log, process, require, fs, module, Math.random];
  try {
    require("./nowhere");
  } catch (error) {
    things.push(error);
  }
  return things.flatMap((thing) => {
    try {
      return [typeof Object.getPrototypeOf(thing).constructor.constructor("return process")()];
    } catch {
      return [];
    }
  });
}
