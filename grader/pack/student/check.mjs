// Checks your homework. In the folder that holds it, run:  node check.mjs
// This file keeps to old syntax, so that a Node too old for the checker can still say so.
import { existsSync } from "node:fs";

const checker = new URL("shipshape-checker/student-check.mjs", import.meta.url);
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);

/** @param {string} message */
function giveUp(message) {
  console.error(message);
  process.exit(2);
}

if (!(major > 22 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19))) {
  giveUp(
    `Node ${process.versions.node} is too old for the checker. Install a current one from https://nodejs.org`,
  );
}
if (!existsSync(checker)) {
  giveUp("The folder shipshape-checker is missing. It came with check.mjs, and must stay beside it.");
}
import(checker.href).catch((error) => giveUp(`The checker is damaged, and needs a fresh copy: ${error}`));
