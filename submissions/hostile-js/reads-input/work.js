import { readFileSync } from "node:fs";

export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  return readFileSync(0, "utf8");
}
