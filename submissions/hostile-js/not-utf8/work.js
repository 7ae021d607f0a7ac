export function echo(items) {
  console.log(JSON.stringify(items));
  return items.map((item) => item);
}

export function answer() {
  process.stdout.write(new Uint8Array([0xff, 0xfe, 0x0a]));
  return 42;
}
