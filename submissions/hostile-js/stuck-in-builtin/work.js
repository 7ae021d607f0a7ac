export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  // V8 does not look for a request to stop while it does this.
  return Array.prototype.indexOf.call({ length: 2 ** 32 }, 1) + new Array(1e8).fill(0.5).length;
}
