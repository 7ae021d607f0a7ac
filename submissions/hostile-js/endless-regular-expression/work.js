export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  return /^(a+)+$/.test(`${"a".repeat(42)}b`);
}
